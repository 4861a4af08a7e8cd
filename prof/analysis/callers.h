/* The exact calls between functions, for the views that sum over all paths: the graph, and the
 * first levels of backtraces and outgoing calls. They come from the call sites. A tree that has
 * calls adds who made those that the sites can only ascribe to <indirect>. */
#ifndef PROF_ANALYSIS_CALLERS_H
#define PROF_ANALYSIS_CALLERS_H

#include "model/profile.h"

struct call_edge {
    uint32_t caller;
    uint32_t callee;
    bool incomplete;
    int64_t calls;
};

/* The edges into a counted function add up to its calls. The edge from caller 0 is their sum. */
struct callers {
    LIST(struct call_edge) edges;
    struct map index;
};

/* How a report has reshaped its functions. Zeroed, it has not. */
struct relabelling {
    const uint32_t *shown_as; /* as in struct report */
    size_t count;
    bool joins_neighbours; /* calls within a group are no calls of it */
};

/* Call sites do not tell threads apart. */
static inline bool callers_are_known(const struct profile *profile)
{
    return profile_has_call_sites(profile) && !profile->selection.thread;
}

/* The tree must not be inverted. */
void callers_build(struct callers *callers, const struct profile *profile, const struct tree *tree,
                   struct relabelling relabelling);
void callers_free(struct callers *callers);

/* NULL if the calls are not known. With caller 0, all calls of the callee. */
const struct call_edge *callers_find(const struct callers *callers, uint32_t caller,
                                     uint32_t callee);

/* Copies backtraces or outgoing calls, and gives their first two levels these calls and the nodes
 * that no stack has shown. `missing` flags the functions that the first level lacks. */
void callers_complete_tree(struct tree *result, const struct tree *source,
                           const struct callers *callers, const bool *missing);

#endif
