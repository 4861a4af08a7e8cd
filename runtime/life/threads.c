/* Makes new threads known before they run, so that those that never call instrumented code are
 * sampled too, and gives back the stack that the counters take. */
#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/counters.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/thread.h"
#include "life/hooks.h"
#include "life/signals.h"

#include <pthread.h>
#include <sched.h>
#include <threads.h>

/* The runtime's own thread-local storage, and what it needs of the stack. */
enum { RUNTIME_STACK_USE = 8 << 10 };

static struct prof_launch begin_thread(struct prof_thread *thread)
{
    struct prof_launch launch = thread->launch;
    prof_local.hidden_signals = launch.hidden_signals;
    prof_thread_adopt(thread);
    prof_signals_note_mask(0, prof_mask_adopt());
    return launch;
}

static void note_unwound(void *unused)
{
    (void)unused;
    PROF_NOTIFY(thread_unwound, );
}

static void *run_posix_thread(void *thread)
{
    struct prof_launch launch = begin_thread(thread);
    void *result = NULL;
    pthread_cleanup_push(note_unwound, NULL);
    result = ((void *(*)(void *))launch.routine)(launch.argument);
    pthread_cleanup_pop(true);
    return result;
}

static int run_standard_thread(void *thread)
{
    struct prof_launch launch = begin_thread(thread);
    int result = 0;
    pthread_cleanup_push(note_unwound, NULL);
    result = ((thrd_start_t)launch.routine)(launch.argument);
    pthread_cleanup_pop(true);
    return result;
}

/* Null if the thread is to be left alone. */
static struct prof_thread *reserve(prof_code routine, void *argument)
{
    if (prof_local.inside || !prof_process_is_own())
        return NULL;
    struct prof_thread *thread = prof_thread_reserve();
    if (thread)
        thread->launch = (struct prof_launch){routine, argument, prof_local.hidden_signals};
    return thread;
}

/* Everything but the stack, which cannot be taken out of a set of attributes again. */
static void copy_settings(pthread_attr_t *copy, const pthread_attr_t *attributes)
{
    int value = 0;
    struct sched_param parameters;
    cpu_set_t processors;
    sigset_t mask;
    pthread_attr_getdetachstate(attributes, &value);
    pthread_attr_setdetachstate(copy, value);
    pthread_attr_getinheritsched(attributes, &value);
    pthread_attr_setinheritsched(copy, value);
    if (value == PTHREAD_EXPLICIT_SCHED) {
        pthread_attr_getschedpolicy(attributes, &value);
        pthread_attr_setschedpolicy(copy, value);
        pthread_attr_getschedparam(attributes, &parameters);
        pthread_attr_setschedparam(copy, &parameters);
    }
    if (pthread_attr_getaffinity_np(attributes, sizeof processors, &processors) == 0 &&
        CPU_COUNT(&processors) < CPU_SETSIZE)
        pthread_attr_setaffinity_np(copy, sizeof processors, &processors);
    if (pthread_attr_getsigmask_np(attributes, &mask) == 0)
        pthread_attr_setsigmask_np(copy, &mask);
}

struct creation {
    pthread_t *handle;
    void *(*routine)(void *);
    void *argument;
};

static int create(const struct creation *creation, const pthread_attr_t *attributes)
{
    return PROF_ORIGINAL(pthread_create)(creation->handle, attributes, creation->routine,
                                         creation->argument);
}

static int create_on_new_stack(const struct creation *creation, const pthread_attr_t *attributes,
                               size_t size)
{
    pthread_attr_t copy;
    pthread_attr_init(&copy);
    prof_local.inside++;
    if (attributes)
        copy_settings(&copy, attributes);
    prof_local.inside--;
    pthread_attr_setstacksize(&copy, size);
    int error = create(creation, &copy);
    prof_local.inside++;
    pthread_attr_destroy(&copy);
    prof_local.inside--;
    return error;
}

/* glibc takes thread-local storage out of a thread's stack. A stack that the program supplies, or
 * the default one, is kept unless the counters would take more than an eighth of it. */
static int create_with_room(const struct creation *creation, const pthread_attr_t *attributes)
{
    size_t counters = prof_counters_thread_size();
    size_t extra = (counters + RUNTIME_STACK_USE + PROF_PAGE_SIZE - 1) & -(size_t)PROF_PAGE_SIZE;
    pthread_attr_t copy;
    if (attributes)
        prof_copy(&copy, attributes, sizeof copy); /* it owns nothing, so is not destroyed */
    else
        pthread_attr_init(&copy);
    void *stack = NULL;
    size_t size = 0;
    pthread_attr_getstack(&copy, &stack, &size);
    bool supplied = (uintptr_t)stack + size != 0;
    pthread_attr_getstacksize(&copy, &size);
    if (size + extra < size || ((supplied || !attributes) && counters <= size / 8))
        return create(creation, attributes);
    if (supplied)
        return create_on_new_stack(creation, attributes, size + extra);
    pthread_attr_setstacksize(&copy, size + extra);
    return create(creation, &copy);
}

static int replace_pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                                  void *(*routine)(void *), void *argument)
{
    struct prof_thread *thread = reserve((prof_code)routine, argument);
    if (!thread)
        return create_with_room(&(struct creation){handle, routine, argument}, attributes);
    int error = create_with_room(&(struct creation){handle, run_posix_thread, thread}, attributes);
    if (error)
        prof_thread_cancel_reservation(thread);
    return error;
}

static int replace_thrd_create(thrd_t *handle, thrd_start_t routine, void *argument)
{
    struct prof_thread *thread = reserve((prof_code)routine, argument);
    if (!thread)
        return PROF_ORIGINAL(thrd_create)(handle, routine, argument);
    int result = PROF_ORIGINAL(thrd_create)(handle, run_standard_thread, thread);
    if (result != thrd_success)
        prof_thread_cancel_reservation(thread);
    return result;
}

PROF_HOOK(pthread_create, replace_pthread_create);
PROF_HOOK(thrd_create, replace_thrd_create);
