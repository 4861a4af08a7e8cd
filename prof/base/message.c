#include "base/message.h"

#include "base/progress.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void print_line(const char *prefix, const char *format,
                                                             va_list arguments)
{
    char line[4096];
    vsnprintf(line, sizeof line, format, arguments);
    progress_clear();
    fputs(prefix, stderr);
    write_printable(stderr, line);
    fputc('\n', stderr);
}

void print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("prof: ", format, arguments);
    va_end(arguments);
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("prof: warning: ", format, arguments);
    va_end(arguments);
}

void print_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("prof: note: ", format, arguments);
    va_end(arguments);
}

void error_set(struct error *error, const char *format, ...)
{
    struct error result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    *error = result;
}
