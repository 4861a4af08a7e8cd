#include "lsp/places.h"

#include "base/text.h"

#include <string.h>

static void find_columns(struct span line, const char *word, uint32_t *column, uint32_t *end_column)
{
    const char *found = find_word(line, word);
    const char *start = found ? found : line.start + strspn(line.start, " \t");
    const char *end = found ? found + strlen(word) : line.start + line.size;
    *column = columns_of((struct span){line.start, (int)(start - line.start)});
    *end_column = columns_of((struct span){line.start, (int)(end - line.start)});
}

json_t *range_within_line(uint32_t line, uint32_t column, uint32_t end_column)
{
    return json_pack("{s:{s:i,s:i},s:{s:i,s:i}}", "start", "line", line, "character", column, "end",
                     "line", line, "character", end_column);
}

json_t *range_of_word(const struct document *document, uint32_t line, const char *word)
{
    uint32_t column, end_column;
    find_columns(document_line(document, line), word, &column, &end_column);
    return range_within_line(line, column, end_column);
}

static bool is_named_on(const struct document *document, uint32_t line,
                        const struct definition *definition)
{
    const char *word = starts_with(definition->word, "operator") ? "operator" : definition->word;
    return find_word(document_line(document, line), word);
}

/* A head that was changed still has its name, just above the first line of the body that was not.
 */
static uint32_t find_changed_head(const struct source *source, const struct definition *definition)
{
    enum { REACH = 8 };
    for (uint32_t below = 1; below <= REACH; below++) {
        uint32_t body = source_line_now(source, definition->line + below);
        if (body == NO_LINE)
            continue;
        for (uint32_t above = 1; above <= REACH && above <= body; above++)
            if (is_named_on(source->current, body - above, definition))
                return body - above;
        break;
    }
    return NO_LINE;
}

struct place place_of(struct call *call, const struct definition *definition)
{
    if (!definition->path)
        return (struct place){0};
    struct source *source = sources_get(&call->session->sources, definition->path);
    source_align(source, build_time_of(call->figures, definition->function));
    /* Without the text that was built, only the name shows that the numbers still hold. */
    if (source->is_doubtful && !is_named_on(source->built, definition->line - 1, definition))
        return (struct place){0};
    uint32_t line = source_line_now(source, definition->line);
    struct place place = {source, line == NO_LINE ? find_changed_head(source, definition) : line,
                          .is_edited = source->is_doubtful || line == NO_LINE};
    if (place.line == NO_LINE)
        return (struct place){0};
    place.last_line = place.line;
    uint32_t last = definition->last_line;
    for (uint32_t number = definition->line + 1;
         number <= last && number <= source->built->starts.count; number++) {
        line = source_line_now(source, number);
        place.is_edited |= line != place.line + (number - definition->line);
        if (line != NO_LINE && line > place.last_line)
            place.last_line = line;
    }
    find_columns(document_line(source->current, place.line), definition->word, &place.column,
                 &place.end_column);
    return place;
}

const char *document_path(const struct call *call)
{
    return pool_add(&call->figures->profile.strings, call->source->path);
}

/* The profile's number of the line that the point is on, or 0. */
static uint32_t number_at_point(struct call *call)
{
    const struct figures *figures = call->figures;
    struct slice all = definitions_within(figures, document_path(call), 1, UINT32_MAX);
    uint32_t function = all.first < all.end ? figures->definitions.items[all.first].function : 0;
    source_align(call->source, build_time_of(figures, function));
    for (uint32_t number = 1; number <= call->source->built->starts.count; number++)
        if (source_line_now(call->source, number) == call->point.line)
            return number;
    return 0;
}

/* A lambda has no name to point at, and an operator more than a word. */
static const struct definition *defined_at_point(struct call *call, uint32_t number)
{
    const struct figures *figures = call->figures;
    const struct definition *nameless = NULL;
    struct slice all = definitions_within(figures, document_path(call), 1, UINT32_MAX);
    for (size_t i = all.first; i < all.end; i++) {
        const struct definition *definition = &figures->definitions.items[i];
        if (definition->line != number &&
            source_line_now(call->source, definition->line) != NO_LINE)
            continue;
        struct place place = place_of(call, definition);
        if (!place.source || place.line != call->point.line || call->point.column < place.column ||
            call->point.column > place.end_column)
            continue;
        if (find_word(document_line(call->source->current, place.line), definition->word))
            return definition;
        nameless = definition;
    }
    return nameless;
}

static const struct definition *called_on_line(struct call *call, uint32_t number, struct span word)
{
    const struct figures *figures = call->figures;
    struct slice lines = lines_within(figures, document_path(call), number, number);
    for (size_t i = lines.first; i < lines.end; i++) {
        const struct definition *callee =
            definition_of(figures, figures->lines.items[i].line->key.callee);
        if (callee->function && span_is(word, callee->word))
            return callee;
    }
    return NULL;
}

/* For a prototype, and for a call that the profile does not have. */
static const struct definition *only_one_named(const struct figures *figures, struct span word)
{
    const struct definition *found = NULL;
    for (size_t i = 1; i < figures->definitions.count; i++) {
        const struct definition *definition = &figures->definitions.items[i];
        if (!span_is(word, definition->word))
            continue;
        if (found)
            return NULL;
        found = definition;
    }
    return found;
}

const struct definition *definition_at_point(struct call *call)
{
    uint32_t number = number_at_point(call);
    struct span word = document_word(call->source->current, call->point);
    const struct definition *defined = defined_at_point(call, number);
    if (defined && span_is(word, defined->word))
        return defined;
    const struct definition *called = called_on_line(call, number, word);
    if (called || defined)
        return called ? called : defined;
    const char *next = word.start + word.size;
    return word.size && next[strspn(next, " \t")] == '(' ? only_one_named(call->figures, word)
                                                         : NULL;
}
