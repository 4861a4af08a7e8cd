/* Which functions the user means by a name or a glob. */
#ifndef PROF_ANALYSIS_MATCH_H
#define PROF_ANALYSIS_MATCH_H

#include "analysis/callers.h"
#include "base/message.h"

/* Gives a flag for each function, which the caller frees; or NULL, with an error that offers near
 * names. The pattern may be a name as it is shown, a linkage name, an alias, or a C++ name with or
 * without its outer scopes, parameters and template arguments; "file:" may precede it. It is a glob
 * only if it is none of those. */
bool *match_functions(struct profile *profile, const char *pattern, struct error *error);

/* As match_functions, but at least one of them must be in the tree; the error says why none is.
 *
 * In a difference it is enough that one was in either tree, as no change is an answer too; and in
 * its base none need match, as the function may be new. */
bool *match_in_tree(struct profile *profile, const struct tree *tree, const char *pattern,
                    struct error *error);

/* As match_in_tree, but it is also enough that one of them has callers. */
bool *match_called(struct profile *profile, const struct tree *tree, const struct callers *callers,
                   const char *pattern, struct error *error);

#endif
