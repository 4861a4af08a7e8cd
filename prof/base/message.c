#include "base/message.h"

#include "base/progress.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static void (*current_listener)(void *context, const char *text);
static void *listener_context;

void listen_to_messages(void (*listener)(void *context, const char *text), void *context)
{
    current_listener = listener;
    listener_context = context;
}

__attribute__((format(printf, 3, 0))) static void print_line(const char *prefix, bool is_problem,
                                                             const char *format, va_list arguments)
{
    char line[4096];
    vsnprintf(line, sizeof line, format, arguments);
    progress_clear();
    fputs(prefix, stderr);
    write_printable(stderr, line);
    fputc('\n', stderr);
    if (is_problem && current_listener)
        current_listener(listener_context, line);
}

void print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("prof: ", true, format, arguments);
    va_end(arguments);
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("prof: warning: ", true, format, arguments);
    va_end(arguments);
}

void print_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("prof: note: ", false, format, arguments);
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
