#include "output/output.h"

#include "base/json.h"

#include <inttypes.h>

static void put_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, ", \"%s\": ", key);
    json_write_string(out, text);
}

static void put_number(FILE *out, const char *key, int64_t number)
{
    fprintf(out, ", \"%s\": %" PRId64, key, number);
}

static void put_seconds(FILE *out, const char *key, int64_t time)
{
    fprintf(out, ", \"%s\": ", key);
    json_write_seconds(out, time);
}

static void put_calls(FILE *out, bool counted, int64_t calls)
{
    if (counted)
        put_number(out, "calls", calls);
    else
        fputs(", \"calls\": null", out);
}

static void open_item(FILE *out, bool first, const char *key, const char *name)
{
    fprintf(out, "%s\n{\"%s\": ", first ? "" : ",", key);
    json_write_string(out, name);
}

static void put_origin(FILE *out, const struct profile *profile, const struct function *function)
{
    if (*function->key.file)
        put_text(out, "file", function->key.file);
    if (function->line)
        put_number(out, "line", function->line);
    if (function->module)
        put_text(out, "module", profile_module(profile, function->module)->path);
    if (function_is(function, FUNCTION_HAS_ADDRESS))
        fprintf(out, ", \"address\": \"0x%" PRIx64 "\"", function->address);
    if (function_is(function, FUNCTION_STATIC))
        fputs(", \"static\": true", out);
    if (!function->aliases)
        return;
    for (const char *const *alias = function->aliases; *alias; alias++) {
        fputs(alias == function->aliases ? ", \"aliases\": [" : ", ", out);
        json_write_string(out, *alias);
    }
    fputc(']', out);
}

static void write_flat(const struct report *report, FILE *out)
{
    fputs(", \"rows\": [", out);
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        open_item(out, i == 0, "name", row->name);
        put_seconds(out, "seconds", row->time);
        put_calls(out, row->counted, row->calls);
        put_origin(out, report->profile, profile_function(report->profile, row->function));
        fputc('}', out);
    }
    fputs("\n]", out);
}

bool write_json(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    FILE *out = output->stream;
    fputs("{\"total_seconds\": ", out);
    json_write_seconds(out, report->profile->total_time);
    write_flat(report, out);
    fputs("}\n", out);
    return true;
}
