/* How optional parts of the runtime (probes, trees, heap, tracing) take part in a process's life.
 *
 * A part calls profpass_runtime_feature(NAME) in its CMakeLists.txt and defines
 * `const struct prof_feature prof_NAME_feature`. Features are called in the order in which they
 * were named, and every member may be null. Unless a comment says otherwise a callback runs under
 * the lock of base/lock.h, perhaps in a signal handler or inside malloc, so it must be
 * async-signal-safe. */
#ifndef PROF_CORE_FEATURE_H
#define PROF_CORE_FEATURE_H

#include "abi/module.h"
#include "abi/profile.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

struct prof_image;
struct prof_run_options;
struct prof_thread;
struct prof_writer;

struct prof_feature {
    /* Before any feature starts; otherwise as `start`. */
    void (*adjust_options)(struct prof_run_options *options);

    /* First, once, without the lock. The program's constructors, and libc's, may not have run yet:
     * read variables with prof_process_variable. */
    void (*start)(const struct prof_run_options *options);

    /* On the thread itself. The record may have served threads that have ended, and then still has
     * their feature words. Instrumented code may run after thread_end. */
    void (*thread_start)(struct prof_thread *thread);
    void (*thread_end)(struct prof_thread *thread);

    /* After thread_start, without the lock, if the thread was not seen being created. */
    void (*thread_found)(void);
    /* In place of thread_end, on another thread: it ended without running its exit handlers. */
    void (*thread_vanished)(struct prof_thread *thread);

    /* On the thread itself, without the lock: its function is over, perhaps by pthread_exit or
     * cancellation, though destructors may yet run. It may come more than once. */
    void (*thread_unwound)(void);

    /* The program's last thread is ending by pthread_exit, so helper threads must now be stopped
     * and joined, or the process would never exit. Also before the program confines itself in a way
     * that they cannot follow. Without the lock. */
    void (*last_thread_end)(void);

    /* Before module_added, without the lock. Modules register one at a time. */
    void (*module_coming)(void);

    /* For instrumented modules. The first may set image->module's event, events and relay_targets.
     * The second comes on dlclose, while the module is still mapped, and never at exit. */
    void (*module_added)(struct prof_image *image);
    void (*module_removed)(struct prof_image *image);

    /* In the child only the calling thread's record is still running; the others are empty and
     * will be reused, so forget what they recorded. The lock is not held during fork itself, which
     * waits for malloc's, so the child must not rely on what another thread may have been changing.
     */
    void (*fork_prepare)(void);
    void (*fork_parent)(void);
    void (*fork_child)(void);
    /* Later in the child, or after such a confinement, when helper threads can be started again.
     * Without the lock. */
    void (*restart_helpers)(void);

    /* The exec may yet fail, and the program then goes on. Not called in a child of vfork. */
    void (*before_exec)(void);
    /* Likewise for daemon, whose parent ends inside libc. */
    void (*before_daemon)(void);

    /* The process may be about to lose the right to create files. */
    void (*before_losing_files)(void);
    /* The calling thread is about to forbid itself the cycle counter, and so the vDSO's clocks. */
    void (*before_losing_clock)(void);

    /* After prof_process.recording has changed. With `paused` it is false from the start. */
    void (*recording_changed)(bool recording);

    /* In the sampling handler, without the lock: the thread is running at this frame. */
    void (*sampled)(uint32_t frame);
    /* monitor() starts afresh, so the time recorded so far is to be dropped. */
    void (*forget_time)(void);

    /* A profile is about to be written while other threads run on. Decide what it will hold, call
     * prof_image_keep_function for the functions in that, and return prof_recording flags. */
    unsigned (*before_write)(void);
    /* Called for each chunk that follows PROF_CHUNK_FRAMES, with that chunk begun. */
    void (*write_records)(struct prof_writer *writer, enum prof_profile_chunk chunk);

    /* A fault or abort is about to go to the program's handler, and the runtime may not see the
     * end. It can come again. As the process ends, the second says whether the latest was the
     * cause, and fatal_signal does then not follow. */
    void (*crash_possible)(int signal, const siginfo_t *information, const ucontext_t *context);
    void (*crash_decided)(bool was_cause);

    /* The signal is about to end the process. On a stack of PROF_SPARE_STACK_SIZE bytes. */
    void (*fatal_signal)(int signal, const siginfo_t *information, const ucontext_t *context);

    /* The process ends by exit, _exit or (after fatal_signal) a signal. Once, after the profile has
     * been written, on the same stack. */
    void (*finish)(enum prof_ending ending);
};

/* Ends with null. */
extern const struct prof_feature *const prof_features[];

#define PROF_NOTIFY(callback, ...)                                                                 \
    for (const struct prof_feature *const *each = prof_features; *each; each++)                    \
        if ((*each)->callback)                                                                     \
    (*each)->callback(__VA_ARGS__)

/* Marks a definition as part of the public interface. */
#define PROF_PUBLIC __attribute__((visibility("default")))

#endif
