/* C++ names for people. The caller frees the strings. */
#ifndef PROF_BASE_DEMANGLE_H
#define PROF_BASE_DEMANGLE_H

#include <stdbool.h>

bool is_mangled(const char *name);

/* "ns::Box<int>::put(int)"; a copy if the name is not mangled or is unreasonably large. What
 * the demangler cannot read of a constrained template is left out, as in "sort<...>(...)". */
char *demangle(const char *name);

/* As demangle, but a template function has no result type. */
char *demangle_without_result(const char *name);

/* "ns::Box<int>::put": no result type and no parameters. */
char *demangle_without_parameters(const char *name);

/* True for the variants of one constructor or destructor. */
bool demangle_alike(const char *left, const char *right);

/* "ns::Box::put", for "ns::Box<int>::put". */
char *without_template_arguments(const char *name);

#endif
