#include "common/text.h"

#include "common/memory.h"

#include <stdarg.h>

char *prof_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return prof_require(length < 0 ? NULL : text);
}

void prof_write_string(FILE *out, const char *string)
{
    fputs(".asciz \"", out);
    for (const unsigned char *byte = (const unsigned char *)string; *byte; byte++) {
        if (*byte < ' ' || *byte > '~' || *byte == '"' || *byte == '\\')
            fprintf(out, "\\%03o", *byte);
        else
            fputc(*byte, out);
    }
    fputs("\"\n", out);
}
