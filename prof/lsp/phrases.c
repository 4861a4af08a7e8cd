#include "lsp/phrases.h"

#include "analysis/names.h"
#include "base/text.h"
#include "output/style.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { NAME_ROOM = 60 };

__attribute__((format(printf, 2, 3))) static void add_part(FILE *out, const char *format, ...)
{
    fputs(ftell(out) ? " · " : "", out);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
}

static void add_share(FILE *out, const struct figures *figures, struct weight time)
{
    if (time.amount)
        add_part(out, "%s %s", label_percent(&figures->report, time.amount).text,
                 label_duration(time.amount).text);
}

static void add_rest(FILE *out, const struct figures *figures, struct cost cost)
{
    const struct report *report = &figures->report;
    if (cost.total.waiting)
        add_part(out, "waiting %s", label_duration(cost.total.waiting).text);
    if (cost.counted)
        add_part(out, "%s call%s", label_calls(report, true, cost.calls, cost.incomplete).text,
                 cost.calls == 1 ? "" : "s");
    if (cost.bytes)
        add_part(out, "allocates %s", label_bytes(report, cost.bytes).text);
}

char *describe_cost(const struct figures *figures, struct cost cost)
{
    struct text_builder builder;
    FILE *out = text_start(&builder);
    add_share(out, figures, cost.total);
    add_rest(out, figures, cost);
    return text_finish(&builder);
}

char *describe_definition(const struct figures *figures, const struct definition *definition)
{
    struct cost cost = definition->cost;
    struct text_builder builder;
    FILE *out = text_start(&builder);
    add_share(out, figures, cost.total);
    if (cost.total.amount)
        add_part(out, "self %s", label_duration(cost.self.amount).text);
    else if (definition->lacks_time)
        add_part(out, "time unknown");
    else if (cost.calls || !cost.counted)
        add_part(out, "0.0%%");
    add_rest(out, figures, cost);
    if (definition->ran > 1)
        add_part(out, "%s instantiations", label_number(definition->ran).text);
    return text_finish(&builder);
}

const char *name_of_definition(struct figures *figures, const struct definition *definition)
{
    return definition->ran > 1 || !definition->ran
               ? definition->word
               : function_name_within(&figures->profile, definition->function, NAME_ROOM);
}

json_t *json_text(const char *text)
{
    char *safe = printable(text);
    json_t *string = json_string_nocheck(safe);
    free(safe);
    return string;
}

json_t *json_taken_text(char *text)
{
    json_t *string = json_text(text);
    free(text);
    return string;
}

/* Not every editor hides the backslashes, so an underscore within a word goes without. */
void write_markdown_text(FILE *out, const char *text)
{
    char *safe = printable(text);
    for (const char *next = safe; *next; next++) {
        bool is_inner_underscore = *next == '_' && next > safe &&
                                   isalnum((unsigned char)next[-1]) &&
                                   isalnum((unsigned char)next[1]);
        bool starts_address = starts_with(next, ":/");
        if ((strchr("\\`*_[]<>&|~$!#@", *next) && !is_inner_underscore) || starts_address)
            fputc('\\', out);
        fputc(*next, out);
    }
    free(safe);
}
