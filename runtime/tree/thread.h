/* What the tree keeps for each thread. It passes to the next one that gets the thread's record. */
#ifndef PROF_TREE_THREAD_H
#define PROF_TREE_THREAD_H

#include "base/local.h"
#include "tree/node.h"

struct prof_tree_thread {
    /* The node that the latest call led to, by a hash of its return address and slot. It has a
     * shadow. The fast paths find these at the start of the structure. */
    struct prof_node *volatile guesses[PROF_GUESS_COUNT];
    struct prof_node root, truncated, overflow;
    /* See tree/callers.c. A signal handler does without it while it is in use. */
    struct prof_workspace *workspace;
    volatile bool workspace_in_use;
};

/* Until the thread has one of its own, one whose guesses are all wrong. */
extern PROF_THREAD_LOCAL struct prof_tree_thread *prof_tree_thread
    __attribute__((visibility("hidden")));

/* Before the first probe leads to the tree. */
void prof_tree_threads_start(void);

/* Gives the calling thread its own. Returns false if it can have none. May run in a probe. */
bool prof_tree_thread_attach(void);

static inline struct prof_tree_thread *prof_tree_thread_own(void)
{
    return prof_tree_thread->root.thread || prof_tree_thread_attach() ? prof_tree_thread : NULL;
}

/* The fast paths repeat this. */
static inline struct prof_node *volatile *prof_guess(uintptr_t return_address, uintptr_t slot)
{
    return &prof_tree_thread->guesses[(slot / sizeof slot + return_address) % PROF_GUESS_COUNT];
}

#endif
