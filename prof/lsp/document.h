/* One version of a file's text. As in the protocol, lines are numbered from 0, and columns count
 * UTF-16 code units. Past the end of either stands for the end. */
#ifndef PROF_LSP_DOCUMENT_H
#define PROF_LSP_DOCUMENT_H

#include "base/cxx_name.h"

#include <stdint.h>

#define NO_LINE UINT32_MAX

struct document {
    char *bytes;
    size_t size;
    LIST(size_t) starts; /* of the lines; at least one */
};

struct point {
    uint32_t line;
    uint32_t column;
};

/* A zeroed document may be set or freed. */
void document_set(struct document *document, const char *bytes, size_t size);
void document_free(struct document *document);

void document_replace(struct document *document, struct point from, struct point to,
                      const char *bytes, size_t size);

/* The offset past its ending. */
static inline size_t document_line_end(const struct document *document, uint32_t line)
{
    return line < document->starts.count - 1 ? document->starts.items[line + 1] : document->size;
}

/* Without its ending. */
struct span document_line(const struct document *document, uint32_t line);

/* How many columns the text takes. */
uint32_t columns_of(struct span text);

/* The identifier at or just before the point; it may be empty. */
struct span document_word(const struct document *document, struct point point);

/* The first place where the text has the word by itself, or NULL. */
const char *find_word(struct span text, const char *word);

#endif
