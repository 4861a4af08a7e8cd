/* What is shown amid the text: lenses above functions, and hints behind lines. */
#include "base/json.h"
#include "lsp/phrases.h"
#include "lsp/places.h"
#include "lsp/uri.h"
#include "output/style.h"

#include <inttypes.h>

static void write_text_value(FILE *out, char *text)
{
    char *safe = printable(text);
    json_write_string(out, safe);
    free(safe);
    free(text);
}

/* Each starts a column further on, since editors sort them by that. It frees the title, and leaves
 * the command open. */
static void start_lens(struct call *call, struct place *place, char *title, const char *command)
{
    FILE *out = start_item(call);
    fprintf(out, "{\"range\":{\"start\":{\"line\":%u,\"character\":%u},", place->line,
            place->column);
    fprintf(out, "\"end\":{\"line\":%u,\"character\":%u}},", place->line, place->end_column);
    fprintf(out, "\"command\":{\"command\":\"%s\",\"title\":", command);
    place->column += place->column < place->end_column;
    write_text_value(out, title);
}

/* Only statics need their file to be told apart. */
static void add_links(struct call *call, struct place place, const struct definition *definition)
{
    static const char *const views[] = {"backtraces", "outgoing", "graph"};
    char *titles[] = {format_text("callers (%zu)", definition->callers.count),
                      format_text("outgoing calls (%zu)", definition->callees.count),
                      format_text("graph")};
    const struct function *function =
        profile_function(&call->figures->profile, definition->function);
    char *name = percent_encoded(function->key.name);
    char *file = percent_encoded(function_is(function, FUNCTION_STATIC) ? function->key.file : "");
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        start_lens(call, &place, titles[i], VIEWER_COMMAND);
        fprintf(call->items.stream, ",\"arguments\":[\"%s=%s%s%s%s\"]}}", views[i], name,
                *file ? "&file=" : "", file, definition->ran > 1 ? "&group=function" : "");
    }
    free(name);
    free(file);
}

/* Where a line defines several, as a macro or a lambda may, each says its name. */
static void add_lenses(struct call *call, const struct definition *definition)
{
    const struct figures *figures = call->figures;
    struct place place = place_of(call, definition);
    struct slice rivals =
        definitions_within(figures, definition->path, definition->line, definition->line);
    bool is_alone = rivals.end - rivals.first == 1;
    if (!place.source || (!is_alone && !definition->ran))
        return;
    char *cost = describe_definition(figures, definition);
    const char *remark = place.source->is_doubtful ? " · file changed since the build"
                         : place.is_edited         ? " · edited since"
                                                   : "";
    start_lens(call, &place,
               format_text("%s%s%s%s", is_alone ? "" : definition->word, is_alone ? "" : ": ", cost,
                           remark),
               "");
    fputs("}}", call->items.stream);
    free(cost);
    if (definition->callers.count || definition->callees.count)
        add_links(call, place, definition);
}

/* Otherwise nothing would say why the lenses are missing. */
static void explain_absence(struct call *call)
{
    if (!call->source->is_doubtful || call->source->told_of_doubt)
        return;
    call->source->told_of_doubt = true;
    char *text = format_text("%s has changed since the build; build and run again for its figures",
                             base_name(call->source->path));
    tell_user(call->session, MESSAGE_INFORMATION, text);
    free(text);
}

json_t *list_lenses(struct call *call)
{
    struct slice all = definitions_within(call->figures, document_path(call), 1, UINT32_MAX);
    for (size_t i = all.first; i < all.end; i++)
        add_lenses(call, &call->figures->definitions.items[i]);
    if (all.first < all.end && !call->items.stream)
        explain_absence(call);
    return json_array();
}

/* The entries are those of one line. */
static void add_hint(struct call *call, struct slice entries, uint32_t line)
{
    const struct figures *figures = call->figures;
    uint32_t function = figures->lines.items[entries.first].line->key.function;
    bool is_doubtful = call->source->is_doubtful;
    if (is_doubtful && !place_of(call, definition_of(figures, function)).source)
        return;
    struct cost cost = cost_of_lines(figures, entries);
    char *label = describe_cost(figures, cost);
    if (*label) {
        FILE *out = start_item(call);
        fprintf(out,
                "{\"position\":{\"line\":%" PRIu32 ",\"character\":%" PRIu32 "},\"label\":", line,
                columns_of(document_line(call->source->current, line)));
        write_text_value(out, format_text("%s%s", label, is_doubtful ? " (stale?)" : ""));
        if (cost.total.amount)
            fprintf(out, ",\"tooltip\":\"self %s\"", label_duration(cost.self.amount).text);
        fputs(",\"paddingLeft\":true}", out);
    }
    free(label);
}

json_t *list_hints(struct call *call)
{
    json_t *range = json_object_get(call->parameters, "range");
    struct point from, to;
    if (!read_point(json_object_get(range, "start"), &from) ||
        !read_point(json_object_get(range, "end"), &to))
        return refuse_parameters(call, "there is no valid range");
    const struct figures *figures = call->figures;
    const char *path = document_path(call);
    struct slice all = lines_within(figures, path, 1, UINT32_MAX);
    for (struct slice one = {.end = all.first}; one.end < all.end;) {
        struct line_key key = figures->lines.items[one.end].line->key;
        one.first = one.end;
        while (one.end < all.end && figures->lines.items[one.end].line->key.number == key.number)
            one.end++;
        source_align(call->source, build_time_of(figures, key.function));
        uint32_t line = source_line_now(call->source, key.number);
        if (line >= from.line && line <= to.line)
            add_hint(call, one, line);
    }
    return json_array();
}
