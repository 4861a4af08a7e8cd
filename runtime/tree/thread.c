#include "tree/thread.h"

#include "arch/call_out.h"
#include "base/lock.h"
#include "base/memory.h"
#include "core/thread.h"
#include "tree/descent.h"

PROF_THREAD_LOCAL struct prof_tree_thread *prof_tree_thread;

/* What comes before a thread's first call. */
static struct {
    struct prof_node node;
    prof_successor successors[PROF_SUCCESSOR_COUNT];
} start;

PROF_THREAD_LOCAL struct prof_node *prof_latest_node = &start.node;

void prof_tree_threads_start(void)
{
    start.node.usual = &prof_no_node;
    start.node.successors = sizeof start.node / sizeof *start.successors;
    prof_successors_prepare(start.successors, PROF_SUCCESSOR_COUNT);
}

static struct prof_tree_thread *create(uint32_t number)
{
    struct prof_tree_thread *own = prof_allocate(sizeof *own);
    if (!own)
        return NULL;
    prof_root_prepare(&own->root, PROF_FRAME_RETURN, number);
    prof_root_prepare(&own->truncated, PROF_FRAME_TRUNCATED, number);
    prof_root_prepare(&own->overflow, PROF_FRAME_OVERFLOW, number);
    return own;
}

static void attach(void *unused)
{
    (void)unused;
    struct prof_thread *thread = prof_thread_attach();
    if (!thread)
        return;
    prof_lock();
    if (!thread->tree)
        thread->tree = create(thread->number);
    if (thread->tree && !prof_tree_thread) {
        prof_tree_thread = thread->tree;
        prof_tree_thread->workspace_in_use = false;
    }
    prof_unlock();
}

bool prof_tree_thread_attach(void)
{
    if (!prof_local.ended)
        prof_call_out(attach, NULL);
    return prof_tree_thread;
}
