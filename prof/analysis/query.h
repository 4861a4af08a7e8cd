/* What the user wants to see. */
#ifndef PROF_ANALYSIS_QUERY_H
#define PROF_ANALYSIS_QUERY_H

#include "analysis/flat.h"
#include "analysis/group.h"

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
    VIEW_LOCKS = 256,
    TRACE_VIEWS = VIEW_EVENTS | VIEW_LATENCY, /* these have no report */
};

/* Flags too, so that several kinds can be asked about. */
enum step_kind {
    STEP_COLLAPSE = 1,
    STEP_OUTGOING = 2,
    STEP_BACKTRACES = 4,
    STEP_HOTSPOTS = 8,
    STEP_ROOT = 16,
    STEP_REMOVE = 32,
    STEP_DEPTH = 64,
    STEP_MIN_PERCENT = 128,
    STEP_FOLD = 256,
    STEP_OWN_CODE = 512,
    STEP_GROUP = 1024,
};

enum {
    INVERTING_STEPS = STEP_BACKTRACES | STEP_HOTSPOTS,
    FOLDING_STEPS = STEP_FOLD | STEP_OWN_CODE,
    RESHAPING_STEPS = FOLDING_STEPS | STEP_GROUP,
    FLAT_STEPS = RESHAPING_STEPS | STEP_MIN_PERCENT, /* those that the flat view can take */
    LOCK_STEPS = FLAT_STEPS | STEP_REMOVE,           /* and the view of locks */
};

/* One analysis of a tree. */
struct step {
    enum step_kind kind;
    const char *pattern; /* or path */
    const char *spared;  /* the functions that reshaping leaves alone; or NULL */
    uint32_t depth;
    double percent;
    enum grouping grouping;
};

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

size_t count_steps(const struct query *query, unsigned kinds);

/* Reshaping needs the tree as it was called, and the functions as they were written. So it moves
 * ahead of an inversion, whose subject it spares; --collapse moves behind it; and --own-code moves
 * ahead of --group. */
void order_steps(struct query *query);

#endif
