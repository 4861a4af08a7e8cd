#include "tree/thread.h"

#include "base/lock.h"
#include "base/memory.h"
#include "core/thread.h"
#include "tree/descent.h"

static struct prof_tree_thread nobody;
PROF_THREAD_LOCAL struct prof_tree_thread *prof_tree_thread = &nobody;

static void clear_guesses(struct prof_tree_thread *own)
{
    for (size_t index = 0; index < PROF_GUESS_COUNT; index++)
        own->guesses[index] = &prof_no_node;
}

void prof_tree_threads_start(void)
{
    clear_guesses(&nobody);
}

static struct prof_tree_thread *create(uint32_t number)
{
    struct prof_tree_thread *own = prof_allocate(sizeof *own);
    if (!own)
        return NULL;
    clear_guesses(own);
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
    if (thread->tree && prof_tree_thread == &nobody) {
        prof_tree_thread = thread->tree;
        prof_tree_thread->workspace_in_use = false;
    }
    prof_unlock();
}

bool prof_tree_thread_attach(void)
{
    if (!prof_local.ended)
        prof_probe_call_out(attach, NULL);
    return prof_tree_thread != &nobody;
}
