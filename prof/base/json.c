#include "base/json.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdbool.h>
#include <string.h>
#include <yajl/yajl_gen.h>

static void print(void *out, const char *text, size_t size)
{
    fwrite(text, 1, size, out);
}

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
    yajl_gen generator = yajl_gen_alloc(NULL);
    if (!generator)
        out_of_memory();
    char *valid = valid_utf8(text);
    yajl_gen_config(generator, yajl_gen_print_callback, print, out);
    yajl_gen_config(generator, yajl_gen_escape_solidus, strstr(valid, "</") != NULL);
    yajl_gen_string(generator, (const unsigned char *)valid, strlen(valid));
    yajl_gen_free(generator);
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
