#include "core/thread.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/counters.h"
#include "core/feature.h"
#include "core/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/prctl.h>

static struct prof_thread *_Atomic first_thread;
static struct prof_thread *last_thread;
static struct prof_thread *free_threads;
static size_t busy_count; /* running or reserved */

static pthread_key_t exit_key;
static bool has_exit_key;
static bool started;
static bool main_thread_ended;

struct prof_thread *prof_threads(void)
{
    return first_thread;
}

static struct prof_thread *create_record(void)
{
    struct prof_thread *thread = prof_allocate(sizeof *thread);
    if (!thread)
        return NULL;
    thread->number = last_thread ? last_thread->number + 1 : 1;
    *(last_thread ? &last_thread->next : &first_thread) = thread;
    last_thread = thread;
    return thread;
}

static struct prof_thread *take_record(void)
{
    struct prof_thread *thread = NULL;
    if (!free_threads ||
        (free_threads->thread_count && last_thread->number < PROF_DISTINCT_THREADS))
        thread = create_record();
    if (!thread && free_threads) {
        thread = free_threads;
        free_threads = thread->next_free;
    }
    busy_count += thread != NULL;
    return thread;
}

static void release_record(struct prof_thread *thread)
{
    thread->local = NULL;
    thread->next_free = free_threads;
    free_threads = thread;
    busy_count--;
}

static void read_name(struct prof_thread *thread)
{
    if (thread == prof_local.thread) {
        PROF_SYSTEM(prctl, PR_GET_NAME, thread->name);
        return;
    }
    char path[sizeof "/proc/self/task/2147483647/comm"];
    prof_format(path, sizeof path, "/proc/self/task/%d/comm", thread->id);
    long descriptor = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    long length = PROF_SYSTEM(read, descriptor, thread->name, sizeof thread->name);
    if (length > 0)
        thread->name[length - 1] = '\0';
    PROF_SYSTEM(close, descriptor);
}

void prof_thread_refresh(struct prof_thread *thread)
{
    if (!thread->local)
        return;
    read_name(thread);
    prof_thread_read_time(thread);
}

void prof_thread_read_time(struct prof_thread *thread)
{
    uint64_t now =
        thread->local ? prof_read_clock(prof_thread_clock(thread->id, PROF_EXACT_TIME)) : 0;
    if (now <= thread->cpu_time_end)
        return;
    if (prof_process.recording)
        thread->cpu_time += now - thread->cpu_time_end;
    thread->cpu_time_end = now;
}

static void begin_running(struct prof_thread *thread)
{
    thread->id = (int)PROF_SYSTEM(gettid);
    thread->thread_count++;
    thread->cpu_time_end = prof_read_clock(CLOCK_THREAD_CPUTIME_ID);
}

static void begin(struct prof_thread *thread, bool found_late)
{
    int saved_errno = errno;
    thread->local = &prof_local;
    thread->found_late = found_late;
    prof_local.thread = thread;
    if (has_exit_key)
        pthread_setspecific(exit_key, thread);
    if (!prof_process.privileged)
        prof_signal_stack_provide(&thread->signal_stack, false);
    begin_running(thread);
    PROF_NOTIFY(thread_start, thread);
    errno = saved_errno;
}

static void end(void *record)
{
    struct prof_thread *thread = record;
    PROF_NOTIFY(thread_end, thread);
    prof_counters_fold_thread();
    prof_thread_refresh(thread);
    main_thread_ended |= thread->id == prof_process.id;
    prof_local.ended = true;
    prof_local.thread = NULL;
    release_record(thread);
}

/* glibc calls the handlers of keys in rounds, for as long as they set their keys again. Waiting for
 * the last round lets the program's own handlers go first. */
static void handle_exit(void *record)
{
    struct prof_thread *thread = record;
    if (prof_local.exit_rounds == 0)
        PROF_NOTIFY(thread_unwound, );
    bool last_round = ++prof_local.exit_rounds == PTHREAD_DESTRUCTOR_ITERATIONS;
    if (!last_round)
        pthread_setspecific(exit_key, thread);
    if ((!last_round && !thread->found_late) || !prof_process_is_own())
        return;
    prof_lock();
    if (last_round) {
        prof_signal_stack_release(&thread->signal_stack);
        prof_run_locked(end, thread);
    } else {
        /* It may have been found in one of these rounds, so that this is in fact the last. */
        prof_counters_fold_thread();
    }
    /* A runtime that was loaded late may never have met the main thread. */
    bool was_last = busy_count == 0 && main_thread_ended;
    prof_unlock();
    if (was_last)
        PROF_NOTIFY(last_thread_end, );
}

/* Within a round, keys go in order. So this takes the last that can be set without allocating. */
static void create_exit_key(void)
{
    enum { PREALLOCATED_KEYS = 32 };
    pthread_key_t keys[PREALLOCATED_KEYS];
    size_t count = 0;
    while (count < PREALLOCATED_KEYS && pthread_key_create(&keys[count], handle_exit) == 0)
        if (keys[count++] >= PREALLOCATED_KEYS - 1)
            break;
    has_exit_key = count > 0;
    if (has_exit_key)
        exit_key = keys[--count];
    while (count)
        pthread_key_delete(keys[--count]);
}

static void attach(bool found_late)
{
    prof_lock();
    struct prof_thread *thread = prof_local.thread ? NULL : take_record();
    if (thread)
        begin(thread, found_late);
    else if (!prof_local.thread)
        prof_note_loss(PROF_LOSS_OTHER, 1, "memory ran out, so a thread's calls are missing");
    prof_unlock();
}

void prof_threads_start(void)
{
    create_exit_key();
    started = true;
    attach(false);
}

struct prof_thread *prof_thread_attach(void)
{
    if (prof_local.thread || prof_local.ended || !started || !prof_process_is_own())
        return prof_local.thread;
    attach(true);
    PROF_NOTIFY(thread_found, );
    return prof_local.thread;
}

void prof_thread_enter_module(struct prof_module *module)
{
    if (!prof_thread_attach() && !prof_local.ended)
        return;
    prof_lock();
    if (prof_local.ended) {
        /* libc still calls a few functions, such as the program's own free. Folding also rearms the
         * counter that led here. */
        prof_local.exit_rounds++;
        prof_counters_fold_thread();
    } else if (module->state) {
        prof_counters_attach(module->state);
    }
    prof_unlock();
}

struct prof_thread *prof_thread_reserve(void)
{
    prof_lock();
    struct prof_thread *thread = take_record();
    prof_unlock();
    return thread;
}

void prof_thread_cancel_reservation(struct prof_thread *thread)
{
    prof_lock();
    release_record(thread);
    prof_unlock();
}

void prof_thread_adopt(struct prof_thread *thread)
{
    prof_lock();
    /* A signal handler may have made the thread known already. */
    if (prof_local.thread)
        release_record(thread);
    else
        begin(thread, false);
    prof_unlock();
}

void prof_threads_drop_vanished(void)
{
    for (struct prof_thread *thread = first_thread; thread; thread = thread->next) {
        if (!thread->local || thread == prof_local.thread ||
            PROF_SYSTEM(tgkill, prof_process.id, thread->id, 0) != -ESRCH)
            continue;
        PROF_NOTIFY(thread_vanished, thread);
        release_record(thread);
        if (!thread->found_late)
            prof_note_loss(PROF_LOSS_OTHER, 1,
                           "a thread ended without its exit handlers, so its calls are missing");
    }
}

void prof_threads_fork_child(void)
{
    free_threads = NULL;
    busy_count = 0;
    main_thread_ended = false;
    for (struct prof_thread *thread = first_thread; thread; thread = thread->next) {
        last_thread = thread;
        thread->thread_count = 0;
        thread->cpu_time = 0;
        busy_count++;
        if (thread == prof_local.thread)
            begin_running(thread);
        else
            release_record(thread);
    }
}
