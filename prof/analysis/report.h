/* What the user asked to see, worked out from a profile and ready for any output format. */
#ifndef PROF_ANALYSIS_REPORT_H
#define PROF_ANALYSIS_REPORT_H

#include "analysis/classes.h"
#include "analysis/contention.h"
#include "analysis/graph.h"
#include "analysis/noise.h"
#include "analysis/query.h"
#include "base/message.h"

enum { BRIEF_DEPTH = 3 };

struct report {
    struct profile *profile;
    const struct query *query;
    enum view view;
    struct flat flat;             /* of VIEW_FLAT */
    const struct tree *tree;      /* of every other view: the result of the steps */
    struct graph graph;           /* of VIEW_GRAPH */
    struct classes classes;       /* of VIEW_CLASSES */
    struct contention contention; /* of VIEW_LOCKS */

    /* By function: its group, itself, or 0 if it was folded. Empty if no step reshapes. */
    LIST(uint32_t) shown_as;

    int64_t whole;              /* what percentages refer to, in the tree's unit */
    uint64_t light;             /* text may sum up nodes that weigh less; 0 if it should not */
    bool brief;                 /* text's hot spots were cut at BRIEF_DEPTH */
    const struct step *subject; /* the last step that chose the first level, or NULL */
    size_t call_sites;          /* how many nodes that step merged */
    uint32_t stopped_at;        /* as in inversion_result */
    struct noise noise;         /* of a difference */
    bool has_exact_levels;      /* the first two levels have the calls of analysis/callers.h */
    struct tree own_tree;
};

/* The profile and the query must outlive the report. Free it even if this fails. */
bool report_build(struct report *report, struct profile *profile, const struct query *query,
                  struct error *error);
void report_free(struct report *report);

bool report_weighs_time(const struct report *report);

/* Whether its weights are changes of time, which is_beyond_noise can judge. */
bool report_shows_noise(const struct report *report);

/* Builds the exact calls between the functions of report->tree, which is not inverted. It fails if
 * there are none, or if steps other than those of `harmless` kinds may have left some out. */
bool report_find_callers(const struct report *report, unsigned harmless, struct callers *callers);

/* The weight of all that a view other than the flat one was made from. */
struct weight report_total(const struct report *report);

/* The calls to show for a node of report->tree. Folded calls count where they were folded into,
 * except on the first level of outgoing calls, which shows the calls that the function made. */
int64_t report_calls(const struct report *report, uint32_t node);

#endif
