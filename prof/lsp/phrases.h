/* Figures and names as the editor shows them. */
#ifndef PROF_LSP_PHRASES_H
#define PROF_LSP_PHRASES_H

#include "lsp/figures.h"

#include <jansson.h>
#include <stdio.h>

/* Such as "12.5% 1.20 s · 300 calls"; empty if there is nothing to say. The caller frees it. */
char *describe_cost(const struct figures *figures, struct cost cost);

/* With its own time, and the number of its instantiations. */
char *describe_definition(const struct figures *figures, const struct definition *definition);

const char *name_of_definition(struct figures *figures, const struct definition *definition);

/* As valid UTF-8, and without control characters. */
json_t *json_text(const char *text);

/* The same, and frees the text. */
json_t *json_taken_text(char *text);

/* So that Markdown shows the very text. */
void write_markdown_text(FILE *out, const char *text);

#endif
