#include "base/csv.h"

#include "base/text.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void csv_write_field(FILE *out, const char *text)
{
    char *safe = printable(text);
    char first = safe[strspn(safe, " ")];
    bool quoted = strpbrk(safe, "\",;") != NULL;
    fputs(quoted ? "\"" : "", out);
    fputs(first && strchr("=+-@", first) ? "'" : "", out);
    for (const char *next = safe; *next; next++) {
        if (*next == '"')
            fputc('"', out);
        fputc(*next, out);
    }
    fputs(quoted ? "\"" : "", out);
    free(safe);
}
