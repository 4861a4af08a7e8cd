#include "trace/files/stream.h"

#include "arch/system.h"
#include "base/local.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/helper.h"
#include "core/process.h"
#include "format/line.h"
#include "trace/files/history.h"
#include "trace/files/sink.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdlib.h>
#include <time.h>

/* Blocks that are not full are written this often, which bounds what `kill -9` loses. */
#define FLUSH_INTERVAL (PROF_SECOND / 4)
#define POLL_INTERVAL (PROF_SECOND / 10)

enum { PATIENCE_IN_POLLS = 50, SINK_COUNT = 2, BLOCK_WORDS = PROF_TRACE_BLOCK_SIZE_LIMIT / 8 };

static const struct prof_trace_output *_Atomic outputs[SINK_COUNT];

static struct {
    struct prof_helper helper;
    atomic_bool started;
    atomic_bool finishing;
    atomic_bool stuck;
    _Atomic uint32_t requested, served;
    _Atomic uint64_t progress;
    struct prof_sink sinks[SINK_COUNT];
} writer;

static uint64_t block_copy[BLOCK_WORDS];

/* The oldest block that is not yet written. Only when output starts late is that not the next. */
static struct prof_trace_block *find_unwritten(struct prof_ring *ring)
{
    uint64_t wanted = PROF_LOAD(ring->unwritten);
    struct prof_trace_block *first = ring->last_read ? ring->last_read : PROF_LOAD(ring->current);
    struct prof_trace_block *best = NULL;
    uint64_t best_sequence = UINT64_MAX;
    struct prof_trace_block *block = first;
    do {
        uint64_t sequence = PROF_LOAD(block->sequence);
        if (sequence && sequence >= wanted && sequence < best_sequence) {
            best = block;
            best_sequence = sequence;
        }
        block = PROF_LOAD(block->next);
    } while (best_sequence != wanted && block != first);
    if (best && best_sequence != wanted) {
        ring->position.broken |= wanted != 0;
        ring->words_written = 0;
        PROF_STORE(ring->unwritten, best_sequence);
    }
    ring->last_read = best;
    return best;
}

/* It stops at the block that was current when it began, so that a busy ring starves no other. */
static void drain_ring(struct prof_encoder *encoder, struct prof_ring *ring, bool all)
{
    const struct prof_trace_block *current = PROF_LOAD(ring->current);
    uint64_t newest = current ? PROF_LOAD(current->sequence) : 0;
    ring->position.stream = ring->number;
    while (newest && PROF_LOAD(ring->unwritten) < newest + all) {
        const struct prof_trace_block *block = find_unwritten(ring);
        uint64_t sequence = PROF_LOAD(ring->unwritten);
        bool full = block != PROF_LOAD(ring->current) && sequence < newest;
        if (!block || (!full && !all))
            return;
        uint64_t *end = block_copy + BLOCK_WORDS;
        long count = prof_ring_copy(block, sequence, ring->words_written, end);
        if (count < 0)
            return;
        ring->words_written = full ? 0 : ring->words_written + (size_t)count;
        PROF_STORE(ring->unwritten, sequence + full);
        prof_encoder_add(encoder, &ring->position, end - count, (size_t)count);
        atomic_fetch_add(&writer.progress, 1);
        if (!full)
            return;
    }
}

static void drain(bool shared, bool all)
{
    for (struct prof_ring *ring = prof_rings(); ring; ring = ring->next)
        if (ring->shared == shared && writer.sinks[shared].output)
            drain_ring(&writer.sinks[shared].encoder, ring, all);
}

static void close_sink(bool shared)
{
    struct prof_sink *sink = &writer.sinks[shared];
    if (!sink->output)
        return;
    drain(shared, true);
    for (struct prof_ring *ring = prof_rings(); ring; ring = ring->next) {
        if (ring->shared != shared)
            continue;
        prof_add_held_calls(&sink->encoder, &ring->position, ring);
        prof_encoder_mark_losses(&sink->encoder, &ring->position, ring);
    }
    prof_sink_close(sink);
}

static void follow_setting(bool shared)
{
    const struct prof_trace_output *output = PROF_LOAD(outputs[shared]);
    struct prof_sink *sink = &writer.sinks[shared];
    if (output == sink->output)
        return;
    close_sink(shared);
    if (output && !prof_sink_open(sink, output)) {
        prof_message("cannot write %s: %s", output->path, prof_error_text(ENOMEM));
        atomic_compare_exchange_strong(&outputs[shared], &output, NULL);
    }
    PROF_STORE(prof_ring_settings.streams[shared], sink->output != NULL);
}

static void serve(bool all, bool seals)
{
    bool finishing = PROF_LOAD(writer.finishing);
    for (int shared = 0; shared < SINK_COUNT; shared++) {
        struct prof_sink *sink = &writer.sinks[shared];
        follow_setting(shared);
        if (finishing) {
            close_sink(shared);
            PROF_STORE(outputs[shared], NULL);
        }
        drain(shared, all);
        if (seals && sink->output && (sink->created || !prof_process.forked))
            prof_encoder_seal(&sink->encoder, false);
    }
}

static void release_files(void)
{
    for (int shared = 0; shared < SINK_COUNT; shared++)
        if (writer.sinks[shared].output)
            prof_sink_release(&writer.sinks[shared]);
}

static void run(struct prof_helper *helper)
{
    uint64_t next_flush = 0;
    do {
        uint32_t requested = PROF_LOAD(writer.requested);
        bool asked = requested != PROF_LOAD(writer.served);
        uint64_t now = prof_read_clock(CLOCK_MONOTONIC);
        bool all = asked || now >= next_flush;
        if (all)
            next_flush = now + FLUSH_INTERVAL;
        serve(all, asked);
        if (asked) {
            PROF_STORE(writer.served, requested);
            PROF_SYSTEM(futex, &writer.served, FUTEX_WAKE_PRIVATE, INT32_MAX);
        }
    } while (PROF_LOAD(writer.requested) != PROF_LOAD(writer.served) ||
             prof_helper_wait(helper, FLUSH_INTERVAL));
    release_files();
}

static void wake(void)
{
    prof_helper_wake(&writer.helper);
}

static void ask_writer(void)
{
    uint32_t request = atomic_fetch_add(&writer.requested, 1) + 1;
    uint64_t progress = PROF_LOAD(writer.progress);
    wake();
    for (int idle = 0; idle < PATIENCE_IN_POLLS; idle++) {
        uint32_t served = PROF_LOAD(writer.served);
        PROF_STORE(writer.stuck, (int32_t)(served - request) < 0);
        if (!PROF_LOAD(writer.stuck))
            return;
        const struct timespec timeout = {.tv_nsec = POLL_INTERVAL};
        long result = PROF_SYSTEM(futex, &writer.served, FUTEX_WAIT_PRIVATE, served, &timeout);
        if (result != -ETIMEDOUT)
            idle--;
        if (progress != PROF_LOAD(writer.progress))
            idle = 0;
        progress = PROF_LOAD(writer.progress);
    }
    prof_message("the trace's output has taken nothing for 5 seconds; it may lack the last events");
}

static void serve_in_place(void *unused)
{
    (void)unused;
    serve(true, true);
    release_files();
}

void prof_stream_flush(void)
{
    if (PROF_LOAD(writer.started))
        ask_writer();
    else if (PROF_LOAD(prof_ring_settings.wake_writer))
        prof_run_locked(serve_in_place, NULL);
}

void prof_stream_finish(void)
{
    if (PROF_LOAD(prof_ring_settings.wake_writer))
        PROF_STORE(writer.finishing, true);
    prof_stream_flush();
}

/* The directory that is current now stays the one meant. Its own % and # stand for themselves. */
static int anchor_path(struct prof_line *path, const char *name)
{
    char directory[PROF_PATH_SIZE];
    int error = name[0] == '/' ? 0 : prof_absolute_path(directory, "");
    for (const char *next = directory; name[0] != '/' && !error && *next; next++) {
        if (prof_among(*next, "%#"))
            prof_line_char(path, '%');
        prof_line_char(path, *next);
    }
    prof_line_string(path, name);
    if (path->size == path->capacity)
        return -ENAMETOOLONG;
    prof_line_terminate(path);
    return error;
}

static int keep_output(const struct prof_trace_output *output, struct prof_trace_output **kept)
{
    char text[PROF_PATH_SIZE - 64]; /* leaving room for what %p and its kin become */
    struct prof_line path = {text, 0, sizeof text};
    struct prof_trace_output anchored = {text, output->size, output->generations};
    int error = anchor_path(&path, output->path);
    if (error || (error = prof_sink_check(&anchored)))
        return error;
    anchored.path = prof_keep_text(text);
    *kept = anchored.path ? prof_allocate(sizeof anchored) : NULL;
    if (!*kept)
        return -ENOMEM;
    **kept = anchored;
    return 0;
}

int prof_stream_set(bool shared, const struct prof_trace_output *output)
{
    struct prof_trace_output *kept = NULL;
    int error = output->path ? keep_output(output, &kept) : 0;
    if (error)
        return error;
    PROF_STORE(prof_ring_settings.wake_writer, wake);
    PROF_STORE(outputs[shared], kept);
    if (kept)
        PROF_STORE(prof_ring_settings.streams[shared], true);
    return 0;
}

void prof_stream_start(void)
{
    if ((!PROF_LOAD(outputs[0]) && !PROF_LOAD(outputs[1])) ||
        atomic_exchange(&writer.started, true))
        return;
    writer.helper.run = run;
    writer.helper.private_descriptors = true;
    int error = prof_helper_start(&writer.helper);
    PROF_STORE(writer.started, !error);
    if (error && error != -EPERM)
        prof_message("cannot start the trace's writer (%s); events will be lost once buffers fill",
                     prof_error_text(error));
}

void prof_stream_stop(void)
{
    if (!PROF_LOAD(writer.started))
        return;
    ask_writer();
    /* The writer would keep the process alive. This is what the last thread's end leads to. */
    if (PROF_LOAD(writer.stuck) && prof_local.exit_rounds)
        exit(EXIT_SUCCESS);
    if (PROF_LOAD(writer.stuck))
        return;
    prof_helper_stop(&writer.helper);
    PROF_STORE(writer.started, false);
}

void prof_stream_fork_child(void)
{
    if (!PROF_LOAD(prof_ring_settings.wake_writer))
        return;
    /* Otherwise their numbers are the program's, which may have the very same file open. */
    if (writer.helper.shares_descriptors)
        release_files();
    prof_zero(&writer, sizeof writer);
}
