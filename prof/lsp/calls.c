/* A function's callers and callees: in a hover, and as the call hierarchy. */
#include "base/text.h"
#include "lsp/phrases.h"
#include "lsp/places.h"
#include "lsp/uri.h"

#include <inttypes.h>
#include <string.h>

enum { HOVER_NEIGHBOURS = 5, SYMBOL_FUNCTION = 12 };

static size_t count_edges(const struct definition *definition, bool incoming)
{
    return incoming ? definition->callers.count : definition->callees.count;
}

static const struct graph_edge *edge_at(const struct definition *definition, bool incoming,
                                        size_t index)
{
    return incoming ? definition->callers.items[index] : definition->callees.items[index];
}

static void write_link(FILE *out, struct call *call, const struct definition *definition)
{
    struct place place = place_of(call, definition);
    fputs(place.source ? "[" : "", out);
    write_markdown_text(out, name_of_definition(call->figures, definition));
    if (!place.source)
        return;
    char *uri = uri_of_path(definition->path);
    fprintf(out, "](%s#L%" PRIu32 ")", uri, place.line + 1);
    free(uri);
}

static void write_neighbours(FILE *out, struct call *call, const struct definition *definition,
                             bool incoming)
{
    size_t count = count_edges(definition, incoming);
    if (count)
        fprintf(out, "\n\n%s\n", incoming ? "Callers" : "Callees");
    for (size_t i = 0; i < count && i < HOVER_NEIGHBOURS; i++) {
        const struct graph_edge *edge = edge_at(definition, incoming, i);
        fputs("\n- ", out);
        write_link(out, call, edge_end(call->figures, edge, incoming));
        char *cost = describe_cost(call->figures, cost_of_edge(edge));
        fprintf(out, "%s%s", *cost ? ": " : "", cost);
        free(cost);
    }
    if (count > HOVER_NEIGHBOURS)
        fprintf(out, "\n- and %zu more", count - HOVER_NEIGHBOURS);
}

json_t *hover(struct call *call)
{
    const struct definition *definition = definition_at_point(call);
    if (!definition)
        return NULL;
    struct text_builder builder;
    FILE *out = text_start(&builder);
    fputs("**", out);
    write_markdown_text(out, name_of_definition(call->figures, definition));
    char *cost = describe_definition(call->figures, definition);
    fprintf(out, "**\n\n%s", cost);
    free(cost);
    write_neighbours(out, call, definition, true);
    write_neighbours(out, call, definition, false);
    char *text = text_finish(&builder);
    json_t *result = json_pack("{s:{s:s,s:s}}", "contents", "kind", "markdown", "value", text);
    free(text);
    return result;
}

/* It outlasts a new profile, as a number would not. */
static json_t *identity_of(const struct figures *figures, const struct definition *definition)
{
    const struct function_key *key =
        &profile_function(&figures->profile, definition->function)->key;
    return json_pack("[o,o,o]", json_text(key->name), json_text(key->file), json_text(key->scope));
}

static const struct definition *identified(const struct figures *figures, json_t *identity)
{
    const char *name, *file, *scope;
    if (json_unpack(identity, "[sss]", &name, &file, &scope) != 0)
        return NULL;
    for (uint32_t number = 1; number < figures->profile.functions.count; number++) {
        const struct function_key *key = &profile_function(&figures->profile, number)->key;
        if (strcmp(key->name, name) != 0 || strcmp(key->scope, scope) != 0)
            continue;
        json_t *own_file = json_text(key->file);
        bool is_same = strcmp(json_string_value(own_file), file) == 0;
        json_decref(own_file);
        if (is_same)
            return definition_of(figures, number);
    }
    return NULL;
}

/* An item must be somewhere, so one without source is at `uri` and `range`, where it was met. It
 * frees the detail. */
static json_t *make_item(struct call *call, const struct definition *definition, char *detail,
                         const char *uri, json_t *range)
{
    struct place place = place_of(call, definition);
    json_t *name = json_incref(range);
    json_t *whole = json_incref(range);
    if (place.source) {
        json_decref(name);
        json_decref(whole);
        uri = place.source->uri;
        name = range_within_line(place.line, place.column, place.end_column);
        uint32_t end = columns_of(document_line(place.source->current, place.last_line));
        whole = json_pack("{s:{s:i,s:i},s:{s:i,s:i}}", "start", "line", place.line, "character", 0,
                          "end", "line", place.last_line, "character", end);
    }
    return json_pack("{s:o,s:i,s:o,s:s,s:o,s:o,s:o}", "name",
                     json_text(name_of_definition(call->figures, definition)), "kind",
                     SYMBOL_FUNCTION, "detail", json_taken_text(detail), "uri", uri, "range", whole,
                     "selectionRange", name, "data", identity_of(call->figures, definition));
}

json_t *prepare_hierarchy(struct call *call)
{
    const struct definition *definition = definition_at_point(call);
    if (!definition)
        return NULL;
    json_t *range = range_of_word(call->source->current, call->point.line, definition->word);
    json_t *item = make_item(call, definition, describe_definition(call->figures, definition),
                             call->source->uri, range);
    json_decref(range);
    return json_pack("[o]", item);
}

/* In the caller's file. */
static json_t *ranges_of_calls(struct call *call, const struct definition *caller,
                               const struct definition *callee)
{
    const struct figures *figures = call->figures;
    json_t *ranges = json_array();
    const struct source *source = place_of(call, caller).source;
    if (!source)
        return ranges;
    struct slice lines = lines_within(figures, caller->path, caller->line, caller->last_line);
    uint32_t last = 0;
    for (size_t i = lines.first; i < lines.end; i++) {
        struct line_key key = figures->lines.items[i].line->key;
        if (key.number == last || definition_of(figures, key.callee) != callee ||
            definition_of(figures, key.function) != caller)
            continue;
        last = key.number;
        uint32_t line = source_line_now(source, key.number);
        if (line != NO_LINE)
            json_array_append_new(ranges, range_of_word(source->current, line, callee->word));
    }
    return ranges;
}

static json_t *list_calls(struct call *call, bool incoming)
{
    const char *uri;
    json_t *range, *identity = NULL;
    if (json_unpack(call->parameters, "{s:{s:s,s:o,s?o}}", "item", "uri", &uri, "selectionRange",
                    &range, "data", &identity) != 0)
        return refuse_parameters(call, "there is no valid item");
    const struct definition *subject = identified(call->figures, identity);
    json_t *calls = json_array();
    for (size_t i = 0; subject && i < count_edges(subject, incoming); i++) {
        const struct graph_edge *edge = edge_at(subject, incoming, i);
        const struct definition *other = edge_end(call->figures, edge, incoming);
        json_t *ranges =
            ranges_of_calls(call, incoming ? other : subject, incoming ? subject : other);
        json_t *item = make_item(call, other, describe_cost(call->figures, cost_of_edge(edge)), uri,
                                 json_array_size(ranges) ? json_array_get(ranges, 0) : range);
        json_array_append_new(
            calls, json_pack("{s:o,s:o}", incoming ? "from" : "to", item, "fromRanges", ranges));
    }
    return calls;
}

json_t *list_incoming_calls(struct call *call)
{
    return list_calls(call, true);
}

json_t *list_outgoing_calls(struct call *call)
{
    return list_calls(call, false);
}
