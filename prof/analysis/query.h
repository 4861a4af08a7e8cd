/* What the user wants to see. */
#ifndef PROF_ANALYSIS_QUERY_H
#define PROF_ANALYSIS_QUERY_H

#include "analysis/flat.h"

/* Flags, so that a format can list those that it shows. */
enum view {
    VIEW_FLAT = 1,
    VIEW_TREE = 2,
    VIEW_GRAPH = 4,
    VIEW_CLASSES = 8,
    VIEW_SOURCE = 16,    /* its report is a flat one */
    VIEW_PROCESSES = 32, /* likewise */
    VIEW_EVENTS = 64,
    VIEW_LATENCY = 128,
    TRACE_VIEWS = VIEW_EVENTS | VIEW_LATENCY, /* these have no report */
};

enum step_kind {
    STEP_COLLAPSE,
    STEP_OUTGOING,
    STEP_BACKTRACES,
    STEP_HOTSPOTS,
    STEP_ROOT,
    STEP_REMOVE,
    STEP_DEPTH,
    STEP_MIN_PERCENT,
};

/* One analysis of a tree. */
struct step {
    enum step_kind kind;
    const char *pattern; /* or path */
    uint32_t depth;
    double percent;
};

static inline bool step_inverts(const struct step *step)
{
    return step->kind == STEP_BACKTRACES || step->kind == STEP_HOTSPOTS;
}

struct query {
    enum view view; /* VIEW_TREE | VIEW_FLAT for the tree if there is one */
    struct flat_options flat;
    /* Applied in order. At most one inverts, and none does for the graph or the classes. */
    LIST(struct step) steps;
    const char *focus; /* of the graph, the classes or the source; NULL for all */
    enum tree_unit unit;
    bool by_thread;   /* the first level of the tree is the threads */
    bool self;        /* backtraces weigh self time */
    bool no_statics;  /* -l, in trees */
    bool spends_tree; /* the tree of the profile may be emptied, to save memory */
    bool for_reading; /* light nodes will be summed up, so their callers need not be found */
};

#endif
