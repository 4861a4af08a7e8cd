/* Strings and formatting, async-signal-safe. libc's functions are avoided because a program or a
 * sanitizer may replace them, and would then see calls that the program never made. */
#ifndef PROF_BASE_TEXT_H
#define PROF_BASE_TEXT_H

#include "arch/machine.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PROF_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))

size_t prof_length(const char *text);
bool prof_equal(const char *left, const char *right);
bool prof_equal_bytes(const void *left, const void *right, size_t size);

/* What follows the last slash. */
const char *prof_base_name(const char *path);

/* As snprintf, for %s %c %d %u %x %p and %%, with the flags - and 0, a width, a precision for
 * strings (either may be *), and the sizes l, ll and z. */
size_t prof_format(char *buffer, size_t size, const char *pattern, ...) PROF_PRINTF(3, 4);
size_t prof_format_list(char *buffer, size_t size, const char *pattern, va_list arguments)
    PROF_PRINTF(3, 0);

#endif
