#include "output/output.h"

#include "base/json.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

/* An apostrophe keeps a spreadsheet from taking the text for a formula. */
static void write_field(FILE *out, const char *text)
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

static void put_text(FILE *out, const char *text)
{
    fputc(',', out);
    write_field(out, text);
}

static void put_number(FILE *out, bool known, int64_t number)
{
    fputc(',', out);
    if (known)
        fprintf(out, "%" PRId64, number);
}

static void put_seconds(FILE *out, int64_t time)
{
    fputc(',', out);
    json_write_seconds(out, time);
}

static void write_flat(const struct report *report, const struct output *output)
{
    FILE *out = output->stream;
    const struct profile *profile = report->profile;
    int64_t whole = profile->base ? profile->base->total_time : profile->total_time;
    if (!output->no_heading)
        fputs("name,seconds,calls,percent,file,line,module,address\n", out);
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        const struct function *function = profile_function(profile, row->function);
        write_field(out, row->name);
        put_seconds(out, row->time);
        put_number(out, row->counted, row->calls);
        fprintf(out, ",%.2f", percent_of(row->time, whole));
        put_text(out, function->key.file);
        put_number(out, function->line != 0, function->line);
        put_text(out, profile_module(profile, function->module)->path);
        fputc(',', out);
        if (function_is(function, FUNCTION_HAS_ADDRESS))
            fprintf(out, "0x%" PRIx64, function->address);
        fputc('\n', out);
    }
}

bool write_csv(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    write_flat(report, output);
    return true;
}
