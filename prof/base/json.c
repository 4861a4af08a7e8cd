#include "base/json.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdbool.h>
#include <string.h>

static bool is_plain(const char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\' || *text == '/')
            return false;
    return true;
}

void json_write_string(FILE *out, const char *text)
{
    if (is_plain(text)) {
        fputc('"', out);
        fputs(text, out);
        fputc('"', out);
        return;
    }
    char *valid = valid_utf8(text);
    json_t *string = json_string_nocheck(valid);
    if (!string)
        out_of_memory();
    json_dumpf(string, out, JSON_ENCODE_ANY | (strstr(valid, "</") ? JSON_ESCAPE_SLASH : 0));
    json_decref(string);
    free(valid);
}

void json_write_seconds(FILE *out, int64_t nanoseconds)
{
    uint64_t size = magnitude(nanoseconds);
    if (!size)
        fputs("0.0", out);
    else
        fprintf(out, "%s%" PRIu64 ".%09" PRIu64, nanoseconds < 0 ? "-" : "",
                size / NANOSECONDS_PER_SECOND, size % NANOSECONDS_PER_SECOND);
}
