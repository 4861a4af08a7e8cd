/* What is shown amid the text: lenses above functions, and hints behind lines. */
#include "base/text.h"
#include "lsp/phrases.h"
#include "lsp/places.h"
#include "output/style.h"

/* Each starts a column further on, since editors sort them by that. */
static void add_lens(json_t *lenses, struct place *place, char *title, json_t *arguments)
{
    json_t *command = json_pack("{s:o,s:s,s:o*}", "title", json_taken_text(title), "command",
                                arguments ? VIEWER_COMMAND : "", "arguments", arguments);
    json_t *range = range_within_line(place->line, place->column, place->end_column);
    place->column += place->column < place->end_column;
    json_array_append_new(lenses, json_pack("{s:o,s:o}", "range", range, "command", command));
}

/* Only statics need their file to be told apart. */
static json_t *viewer_arguments(const struct figures *figures, const struct definition *definition,
                                const char *view)
{
    const struct function *function = profile_function(&figures->profile, definition->function);
    const char *file = function_is(function, FUNCTION_STATIC) ? function->key.file : "";
    return json_pack("[s,o,o,b]", view, json_text(function->key.name), json_text(file),
                     definition->ran > 1);
}

/* Where a line defines several, as a macro or a lambda may, each says its name. */
static void add_lenses(json_t *lenses, struct call *call, const struct definition *definition)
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
    add_lens(lenses, &place,
             format_text("%s%s%s%s", is_alone ? "" : definition->word, is_alone ? "" : ": ", cost,
                         remark),
             NULL);
    free(cost);
    size_t callers = definition->callers.count;
    size_t callees = definition->callees.count;
    if (!callers && !callees)
        return;
    add_lens(lenses, &place, format_text("callers (%zu)", callers),
             viewer_arguments(figures, definition, "backtraces"));
    add_lens(lenses, &place, format_text("outgoing calls (%zu)", callees),
             viewer_arguments(figures, definition, "outgoing"));
    add_lens(lenses, &place, format_text("graph"), viewer_arguments(figures, definition, "graph"));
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
    json_t *lenses = json_array();
    struct slice all = definitions_within(call->figures, document_path(call), 1, UINT32_MAX);
    for (size_t i = all.first; i < all.end; i++)
        add_lenses(lenses, call, &call->figures->definitions.items[i]);
    if (all.first < all.end && !json_array_size(lenses))
        explain_absence(call);
    return lenses;
}

/* The entries are those of one line. */
static void add_hint(json_t *hints, struct call *call, struct slice entries, uint32_t line)
{
    const struct figures *figures = call->figures;
    uint32_t function = figures->lines.items[entries.first].line->key.function;
    bool is_doubtful = call->source->is_doubtful;
    if (is_doubtful && !place_of(call, definition_of(figures, function)).source)
        return;
    struct cost cost = cost_of_lines(figures, entries);
    char *label = describe_cost(figures, cost);
    if (*label) {
        json_t *hint =
            json_pack("{s:{s:i,s:i},s:o,s:b}", "position", "line", line, "character",
                      columns_of(document_line(call->source->current, line)), "label",
                      json_taken_text(format_text("%s%s", label, is_doubtful ? " (stale?)" : "")),
                      "paddingLeft", true);
        if (cost.total.amount)
            json_object_set_new(hint, "tooltip",
                                json_sprintf("self %s", label_duration(cost.self.amount).text));
        json_array_append_new(hints, hint);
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
    json_t *hints = json_array();
    struct slice all = lines_within(figures, path, 1, UINT32_MAX);
    for (struct slice one = {.end = all.first}; one.end < all.end;) {
        struct line_key key = figures->lines.items[one.end].line->key;
        one.first = one.end;
        while (one.end < all.end && figures->lines.items[one.end].line->key.number == key.number)
            one.end++;
        source_align(call->source, build_time_of(figures, key.function));
        uint32_t line = source_line_now(call->source, key.number);
        if (line >= from.line && line <= to.line)
            add_hint(hints, call, one, line);
    }
    return hints;
}
