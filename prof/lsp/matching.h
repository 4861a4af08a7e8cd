/* Which lines of two versions of a text are the same. */
#ifndef PROF_LSP_MATCHING_H
#define PROF_LSP_MATCHING_H

#include "lsp/document.h"

/* For each line of `then`, the line of `now` that it has become, or NO_LINE if it was changed or
 * deleted. The caller frees the array. */
uint32_t *match_lines(const struct document *then, const struct document *now);

#endif
