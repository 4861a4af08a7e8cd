#include "common/text.h"

#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *prof_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return prof_require(length < 0 ? NULL : text);
}

char *prof_quote(const char *string)
{
    char *quoted = prof_allocate(strlen(string) + 1, sizeof "\\377");
    char *end = quoted;
    *end++ = '"';
    for (const unsigned char *byte = (const unsigned char *)string; *byte; byte++) {
        if (*byte < ' ' || *byte > '~' || *byte == '"' || *byte == '\\')
            end += sprintf(end, "\\%03o", *byte);
        else
            *end++ = (char)*byte;
    }
    *end = '"';
    return quoted;
}
