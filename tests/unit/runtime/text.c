#include "base/text.h"

#include "suite.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Compares with libc, in a buffer of every size. */
static PROF_PRINTF(1, 2) void compare(const char *pattern, ...)
{
    char expected[128];
    char found[sizeof expected];
    for (size_t size = 0; size < sizeof expected; size++) {
        memset(expected, '#', sizeof expected);
        memset(found, '#', sizeof found);
        va_list arguments;
        va_start(arguments, pattern);
        int length = vsnprintf(expected, size, pattern, arguments);
        va_end(arguments);
        va_start(arguments, pattern);
        ck_assert_uint_eq(prof_format_list(found, size, pattern, arguments), length);
        va_end(arguments);
        ck_assert_mem_eq(found, expected, sizeof found);
    }
}

START_TEST(formats_as_libc_does)
{
    compare("%d %d %u %x %%", INT_MIN, 0, UINT_MAX, 0xabcU);
    compare("%ld %llu %zx %p", LONG_MIN, ULLONG_MAX, (size_t)1 << 40, (void *)compare);
    compare("[%5d] [%-5d] [%05d] [%02u] [%*d]", -12, -12, -12, 123U, 4, 7);
    compare("[%s] [%6s] [%-6s] [%.2s] [%.*s] [%c]", "", "abc", "abc", "abc", 9, "abc", 'x');
}

START_TEST(finds_base_names)
{
    ck_assert_str_eq(prof_base_name("/a/b.c"), "b.c");
    ck_assert_str_eq(prof_base_name("b"), "b");
    ck_assert_str_eq(prof_base_name("a/"), "");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, formats_as_libc_does);
    tcase_add_test(tests, finds_base_names);
}
