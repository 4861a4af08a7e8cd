#include "driver/message.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void print(const char *severity, const char *format, va_list values)
{
    fprintf(stderr, "%s: %s: ", program_invocation_short_name, severity);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void message_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print("note", format, values);
    va_end(values);
}

void message_warn(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print("warning", format, values);
    va_end(values);
}

void message_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print("error", format, values);
    va_end(values);
    exit(EXIT_FAILURE);
}
