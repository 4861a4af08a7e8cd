#include "trace/control/configuration.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/process.h"
#include "trace/buffers/clock.h"
#include "trace/control/agent.h"
#include "trace/control/selection.h"
#include "trace/control/unmatched.h"
#include "trace/events/action.h"
#include "trace/events/long_calls.h"
#include "trace/events/point.h"
#include "trace/files/stream.h"
#include "tree/tree.h"

#include <fcntl.h>
#include <pthread.h>

enum { RING_SIZE = 256 << 10, STREAMING_RING_SIZE = 1 << 20 };

struct prof_trace_options prof_trace_options;

static char pool[PROF_OPTION_POOL_SIZE];
static uint32_t described_count;
static bool describes_tracepoints;
static atomic_bool has_started;

/* Parsing may load a converter, so it has a lock of its own and not the core's. */
static pthread_mutex_t draft_lock = PTHREAD_MUTEX_INITIALIZER;
static struct prof_trace_options draft;

struct change {
    struct prof_trace_requests requests;
    bool changes_output;
    bool changes_probes;
    bool complete;
};

static long read_file(const char *path, char *bytes, size_t capacity, const char **reason)
{
    long descriptor = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    long count = descriptor < 0 ? descriptor : 1;
    size_t size = 0;
    while (count > 0 && size < capacity) {
        count = PROF_SYSTEM(read, descriptor, bytes + size, capacity - size);
        size += count > 0 ? (size_t)count : 0;
    }
    if (descriptor >= 0)
        PROF_SYSTEM(close, descriptor);
    *reason = prof_error_text(count);
    return count < 0 ? -1 : (long)size;
}

static void describe_option(const char *option, void *unused)
{
    (void)unused;
    prof_message("trace option %s", option);
}

void prof_trace_describe_tracepoints(void)
{
    while (describes_tracepoints && described_count < prof_definition_count()) {
        const struct prof_definition *point = prof_definition(++described_count);
        if (point->label.subject == PROF_TRACE_TRACEPOINT && point->line)
            prof_message("tracepoint %s.%u, level %u, group %s, at %s:%u", point->label.component,
                         point->label.number, point->level, point->group, point->file, point->line);
    }
}

static void describe(void)
{
    prof_trace_options_describe(&prof_trace_options, describe_option, NULL);
    describe_option(PROF_LOAD(prof_trace_state.suspended) ? "suspend" : "resume", NULL);
    described_count = 0;
    describes_tracepoints = true;
    prof_trace_describe_tracepoints();
}

static void change_output(struct change *change, bool shared, struct prof_trace_output *output,
                          const struct prof_trace_output *old)
{
    if (output->path == old->path && output->size == old->size &&
        output->generations == old->generations)
        return;
    int error = prof_stream_set(shared, output);
    change->changes_output |= !error;
    if (!error)
        return;
    prof_message("PROFTRACE: cannot write the output \"%s\": %s", output->path,
                 prof_error_text(error));
    change->complete = false;
    *output = *old;
}

static void apply_suspension(const struct prof_trace_options *options)
{
    PROF_STORE(prof_trace_state.resume_cancels_count,
               !prof_trace_options_use_action(options, PROF_ACTION_RESUME_THIS));
    if (options->requests.state == PROF_TRACE_SUSPEND)
        prof_trace_suspend();
    if (options->requests.state == PROF_TRACE_RESUME)
        prof_trace_resume();
    if (options->requests.resets_counts) {
        PROF_STORE(prof_trace_state.resume_count, (uint32_t)options->resume_count);
        PROF_STORE(prof_trace_state.suspend_count, (uint32_t)options->suspend_count);
        atomic_fetch_add(&prof_trace_state.count_round, 1);
    }
}

/* `old` has the earlier outputs. */
static void apply(struct change *change, const struct prof_trace_output old[2])
{
    struct prof_trace_options *options = &prof_trace_options;
    change->complete = true;
    change->requests = options->requests;
    change_output(change, false, &options->output, &old[0]);
    change_output(change, true, &options->exception_output, &old[1]);
    uint64_t usual_size = options->output.path ? STREAMING_RING_SIZE : RING_SIZE;
    PROF_STORE(prof_ring_settings.size, options->buffer_size ? options->buffer_size : usual_size);
    PROF_STORE(prof_ring_settings.grows, !options->fixed_buffers);
    apply_suspension(options);
    prof_actions_configure(options);
    prof_long_calls_configure(options->least_duration);
    change->changes_probes = prof_trace_select(options);
    prof_trace_state_changed();
    describes_tracepoints = false;
    if (options->requests.what)
        describe();
}

/* What needs the dynamic linker or malloc, and so cannot be done under the lock. */
static bool finish_change(const struct change *change)
{
    bool complete = change->complete;
    if (change->changes_output)
        prof_stream_start();
    if (change->changes_probes && prof_process.options.live)
        prof_tree_keep_possible();
    if (change->changes_probes)
        prof_trace_select_probes(&prof_trace_options);
    for (size_t i = 0; i < change->requests.agent_count; i++)
        complete &= prof_trace_load_agent(change->requests.agents[i]);
    return complete;
}

void prof_trace_read_variable(const char *variable)
{
    char mistake[PROF_MISTAKE_SIZE];
    prof_trace_options_reset(&prof_trace_options, pool);
    if (variable && prof_trace_options_parse(&prof_trace_options, variable, read_file, mistake))
        return;
    if (variable)
        prof_message("PROFTRACE: %s; going on with %s", mistake, PROF_TRACE_DEFAULT_OPTIONS);
    prof_trace_options_reset(&prof_trace_options, pool);
    if (!prof_process.privileged)
        prof_trace_options_parse(&prof_trace_options, PROF_TRACE_DEFAULT_OPTIONS, read_file,
                                 mistake);
}

static void apply_first(void *change)
{
    static const struct prof_trace_output none[2];
    prof_runtime_points_define();
    apply(change, none);
}

void prof_trace_configure_at_start(void)
{
    static struct change change;
    prof_trace_clock_start(prof_trace_options.clock);
    prof_run_locked(apply_first, &change);
    finish_change(&change);
    PROF_STORE(has_started, true);
}

static void begin_draft(void *unused)
{
    (void)unused;
    prof_copy(&draft, &prof_trace_options, sizeof draft);
}

static bool parse_draft(const char *text)
{
    char mistake[PROF_MISTAKE_SIZE];
    prof_run_locked(begin_draft, NULL);
    if (!prof_trace_options_parse(&draft, text, read_file, mistake)) {
        prof_message("proftrace_set: %s; nothing was changed", mistake);
        return false;
    }
    if (draft.clock != prof_trace_options.clock) {
        prof_message("proftrace_set: clock= works only in PROFTRACE; nothing was changed");
        return false;
    }
    return true;
}

static void apply_draft(void *change)
{
    const struct prof_trace_output old[] = {prof_trace_options.output,
                                            prof_trace_options.exception_output};
    prof_copy(&prof_trace_options, &draft, sizeof draft);
    apply(change, old);
}

static void warn_of_unmatched(void *unused)
{
    (void)unused;
    prof_trace_warn_of_unmatched(&prof_trace_options);
}

void prof_trace_configuration_fork_child(void)
{
    draft_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

bool prof_trace_configure(const char *text)
{
    struct change change;
    prof_zero(&change, sizeof change);
    pthread_mutex_lock(&draft_lock);
    bool accepted = parse_draft(text);
    if (accepted)
        prof_run_locked(apply_draft, &change);
    pthread_mutex_unlock(&draft_lock);
    if (!accepted)
        return false;
    bool complete = finish_change(&change);
    if (change.changes_output)
        prof_stream_flush();
    /* An agent may call this before the program's code is known. */
    if (PROF_LOAD(has_started))
        prof_run_locked(warn_of_unmatched, NULL);
    return complete;
}
