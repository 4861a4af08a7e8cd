/* What the tree keeps for each thread. It passes to the next one that gets the thread's record. */
#ifndef PROF_TREE_THREAD_H
#define PROF_TREE_THREAD_H

#include "base/local.h"
#include "tree/node.h"

struct prof_tree_thread {
    struct prof_node root, truncated, overflow;
    /* See tree/callers.c. A signal handler does without it while it is in use. */
    struct prof_workspace *workspace;
    volatile bool workspace_in_use;
};

/* Null until the thread has one. */
extern PROF_THREAD_LOCAL struct prof_tree_thread *prof_tree_thread
    __attribute__((visibility("hidden")));

/* That of the latest call that a fast path has counted. */
extern PROF_THREAD_LOCAL struct prof_node *prof_latest_node __attribute__((visibility("hidden")));

static inline prof_successor *prof_successor_for(uintptr_t site)
{
    struct prof_node *latest = prof_latest_node;
    return (prof_successor *)latest + latest->successors + site % PROF_SUCCESSOR_COUNT;
}

/* Before the first probe leads to the tree. */
void prof_tree_threads_start(void);

/* Gives the calling thread its own. Returns false if it can have none. May run in a probe. */
bool prof_tree_thread_attach(void);

static inline struct prof_tree_thread *prof_tree_thread_own(void)
{
    return prof_tree_thread || prof_tree_thread_attach() ? prof_tree_thread : NULL;
}

#endif
