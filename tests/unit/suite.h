/* What each unit test program gives to main.c. */
#ifndef PROF_TESTS_SUITE_H
#define PROF_TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
