/* The trace engine's part in the life of the process, with the flight recorder. */
#include "core/feature.h"

#include "arch/trace/machine.h"
#include "core/image.h"
#include "core/process.h"
#include "core/thread.h"
#include "trace/buffers/clock.h"
#include "trace/control/api.h"
#include "trace/control/configuration.h"
#include "trace/control/selection.h"
#include "trace/control/unmatched.h"
#include "trace/events/counts.h"
#include "trace/events/point.h"
#include "trace/exception.h"
#include "trace/files/report.h"
#include "trace/files/snap.h"
#include "trace/files/stream.h"

#include <string.h>

enum { REASON_SIZE = 256 };

static void adjust_options(struct prof_run_options *options)
{
    prof_trace_read_variable(prof_process_variable("PROFTRACE"));
    if (prof_trace_options_use_action(&prof_trace_options, PROF_ACTION_HEAPDUMP))
        options->alloc = options->tree = true;
}

static void start(const struct prof_run_options *options)
{
    (void)options;
    prof_trace_provide_api();
    prof_trace_configure_at_start();
}

static void thread_start(struct prof_thread *thread)
{
    (void)thread;
    prof_runtime_point(PROF_POINT_THREAD_START);
}

static void thread_end(struct prof_thread *thread)
{
    struct prof_trace_thread *own = thread->trace;
    prof_runtime_point(PROF_POINT_THREAD_END);
    prof_trace_close_rings();
    prof_trace_thread_detach();
    if (own)
        PROF_STORE(own->listener, NULL);
}

static void module_added(struct prof_image *image)
{
    prof_trace_select_tracepoints(&prof_trace_options, image->module);
    prof_trace_describe_tracepoints();
    prof_runtime_point(PROF_POINT_LOAD, image->path, image->start);
}

static void module_removed(struct prof_image *image)
{
    prof_runtime_point(PROF_POINT_UNLOAD, image->path);
}

static void fork_prepare(void)
{
    prof_runtime_point(PROF_POINT_FORK);
}

static void fork_child(void)
{
    prof_trace_thread_detach();
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        thread->trace = NULL;
    prof_rings_forget();
    prof_trace_forget_shared_rings();
    prof_trace_configuration_fork_child();
    prof_reports_fork_child();
    prof_trace_forget_snap();
    prof_stream_fork_child();
    prof_runtime_point(PROF_POINT_CHILD, prof_process.parent_id);
}

static bool is_in_use(unsigned destinations)
{
    for (size_t i = 0; i < prof_trace_options.rule_count; i++)
        if (prof_trace_options.rules[i].set & destinations)
            return true;
    return false;
}

static bool has_counted(void)
{
    for (uint32_t id = 1; id <= prof_definition_count(); id++)
        if (prof_definition(id)->counted)
            return true;
    return is_in_use(PROF_TO_COUNT);
}

static void sum_up(void)
{
    if (!prof_process.forked)
        prof_trace_warn_of_unmatched(&prof_trace_options);
    if (has_counted())
        prof_trace_write_counts();
}

static void save_so_far(void)
{
    sum_up();
    prof_stream_flush();
}

static void before_exec(void)
{
    prof_runtime_point(PROF_POINT_EXEC);
    save_so_far();
}

static bool is_fault(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE;
}

/* A crash is always worth a file; being told to stop only if there is some history to show. */
static bool is_worth_a_snap(int signal)
{
    if (is_fault(signal) || signal == SIGABRT || signal == SIGTRAP || signal == SIGSYS)
        return prof_rings() || is_in_use(PROF_TO_BUFFERS);
    return signal != SIGPIPE && prof_rings();
}

static bool note_exception(bool aborting, char *reason)
{
    const char *type = prof_uncaught_exception(aborting);
    if (!type)
        return false;
    prof_runtime_point(PROF_POINT_EXCEPTION, type);
    prof_format(reason, REASON_SIZE, "uncaught exception of type %s", type);
    return true;
}

static void note_signal(const siginfo_t *information, const ucontext_t *context,
                        const char *proviso, char *reason)
{
    int signal = information->si_signo;
    const char *name = sigabbrev_np(signal);
    prof_format(reason, REASON_SIZE, "fatal signal %d (%s)", signal, name ? name : "real-time");
    if (signal == SIGABRT)
        note_exception(true, reason);
    uintptr_t instruction = prof_interrupted_instruction(context);
    const struct prof_image *image = prof_image_at(instruction);
    bool has_address = is_fault(signal) && information->si_code > 0;
    prof_runtime_point(PROF_POINT_SIGNAL, signal, name ? name : "real-time",
                       has_address ? information->si_addr : NULL, image ? image->path : "memory",
                       instruction - (image ? image->bias : 0), proviso);
    prof_trace_close_rings();
}

static void crash_possible(int signal, const siginfo_t *information, const ucontext_t *context)
{
    if (!is_worth_a_snap(signal))
        return;
    char reason[REASON_SIZE];
    note_signal(information, context, ", unless the program's handler recovers", reason);
    prof_trace_snap_in_advance(reason);
    prof_stream_flush();
}

static void fatal_signal(int signal, const siginfo_t *information, const ucontext_t *context)
{
    bool snaps = is_worth_a_snap(signal);
    char reason[REASON_SIZE];
    note_signal(information, context, "", reason);
    prof_trace_freeze();
    if (snaps)
        prof_trace_snap(reason);
}

static void finish(enum prof_ending ending)
{
    char reason[REASON_SIZE];
    bool snaps = ending == PROF_ENDING_EXIT && note_exception(false, reason);
    prof_trace_close_rings();
    prof_trace_freeze();
    if (snaps && is_worth_a_snap(SIGABRT))
        prof_trace_snap(reason);
    sum_up();
    prof_stream_finish();
}

static unsigned before_write(void)
{
    return prof_trace_has_followed_calls() ? PROF_RECORDED_TRACED : 0;
}

const struct prof_feature prof_trace_feature = {
    .adjust_options = adjust_options,
    .start = start,
    .thread_start = thread_start,
    .thread_end = thread_end,
    .last_thread_end = prof_stream_stop,
    .module_added = module_added,
    .module_removed = module_removed,
    .fork_prepare = fork_prepare,
    .fork_child = fork_child,
    .restart_helpers = prof_stream_start,
    .before_exec = before_exec,
    .before_daemon = save_so_far,
    .before_losing_files = prof_stream_flush,
    .before_losing_clock = prof_trace_clock_give_up,
    .crash_possible = crash_possible,
    .crash_decided = prof_trace_settle_snap,
    .fatal_signal = fatal_signal,
    .finish = finish,
    .before_write = before_write,
};
