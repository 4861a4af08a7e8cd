/* Where the profile's definitions are in today's text. */
#ifndef PROF_LSP_PLACES_H
#define PROF_LSP_PLACES_H

#include "lsp/methods.h"

struct place {
    struct source *source; /* aligned; NULL if the definition has no place any more */
    uint32_t line, last_line;
    uint32_t column, end_column; /* of its name, or else of all the line's text */
    bool is_edited;              /* or may have been */
};

struct place place_of(struct call *call, const struct definition *definition);

/* The path of the call's document, as the figures have it. */
const char *document_path(const struct call *call);

/* The function whose name is at the call's point: defined there, or called. NULL if none. */
const struct definition *definition_at_point(struct call *call);

json_t *range_within_line(uint32_t line, uint32_t column, uint32_t end_column);

/* Where a line has the word, or else all its text. */
json_t *range_of_word(const struct document *document, uint32_t line, const char *word);

#endif
