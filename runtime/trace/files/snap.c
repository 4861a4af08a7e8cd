#include "trace/files/snap.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "trace/files/encoder.h"
#include "trace/files/report.h"

#include <errno.h>
#include <fcntl.h>

/* A copy that the ring's thread overtook, because this one was descheduled, is made again. */
enum { COPY_ATTEMPTS = 4 };

struct snap {
    struct prof_encoder encoder; /* first, so that its callback finds the snap */
    struct prof_report report;
};

struct request {
    const char *reason;
    bool in_advance;
    bool written;
};

static char advance_path[PROF_PATH_SIZE];

static bool write_bytes(struct prof_encoder *encoder, const unsigned char *bytes, size_t size,
                        size_t trailing)
{
    (void)trailing;
    struct prof_report *report = &((struct snap *)encoder)->report;
    prof_report_write(report, bytes, size);
    return !report->error;
}

/* Copies blocks from the newest back, to end at `end`, for as long as they stay unchanged. Returns
 * how many words that was, and whether it is at least half of the ring. */
static size_t copy_ring(const struct prof_ring *ring, size_t block_count, uint64_t *end,
                        bool *enough)
{
    const struct prof_trace_block *block = PROF_LOAD(ring->current);
    uint64_t sequence = PROF_LOAD(block->sequence);
    size_t total = 0;
    size_t copied = 0;
    for (; copied < block_count && copied < sequence; copied++) {
        long count = prof_ring_copy(block, sequence - copied, 0, end - total);
        if (count < 0)
            break;
        total += (size_t)count;
        block = PROF_LOAD(block->previous);
    }
    *enough = 2 * copied >= block_count;
    return total;
}

static void add_ring(struct snap *snap, const struct prof_ring *ring)
{
    struct prof_ring_position position = {.stream = ring->number};
    size_t block_count = PROF_LOAD(ring->current) ? PROF_LOAD(ring->block_count) : 0;
    size_t size = block_count * ring->block_size;
    uint64_t *words = size ? prof_map(size) : NULL;
    if (words) {
        uint64_t *end = words + size / sizeof *words;
        size_t count = 0;
        bool enough = false;
        for (int attempt = 0; attempt < COPY_ATTEMPTS && !enough; attempt++)
            count = copy_ring(ring, block_count, end, &enough);
        prof_encoder_add(&snap->encoder, &position, end - count, count);
        prof_unmap(words, size);
    } else if (size && !snap->report.error) {
        snap->report.error = -ENOMEM;
    }
    prof_encoder_mark_losses(&snap->encoder, &position, ring);
}

static void write_snap(void *argument)
{
    struct request *request = argument;
    struct snap snap;
    prof_zero(&snap.encoder, sizeof snap.encoder);
    snap.encoder.write = write_bytes;
    snap.encoder.reason = request->reason;
    if (!prof_report_open_dump(&snap.report, "Snap", "trc"))
        return;
    if (prof_encoder_open(&snap.encoder)) {
        for (const struct prof_ring *ring = prof_rings(); ring; ring = ring->next)
            add_ring(&snap, ring);
        prof_encoder_seal(&snap.encoder, true);
        prof_encoder_close(&snap.encoder);
    } else {
        snap.report.error = -ENOMEM;
    }
    if (request->in_advance)
        snap.report.kind = NULL;
    request->written = prof_report_close(&snap.report);
    if (request->written && request->in_advance)
        prof_absolute_path(advance_path, snap.report.output.path);
}

bool prof_trace_snap(const char *reason)
{
    struct request request = {.reason = reason};
    prof_run_locked(write_snap, &request);
    return request.written;
}

void prof_trace_snap_in_advance(const char *reason)
{
    prof_trace_settle_snap(false);
    prof_run_locked(write_snap, &(struct request){.reason = reason, .in_advance = true});
}

void prof_trace_settle_snap(bool keeps)
{
    if (*advance_path && keeps)
        prof_message("wrote %s", advance_path);
    else if (*advance_path)
        PROF_SYSTEM(unlinkat, AT_FDCWD, advance_path, 0);
    prof_trace_forget_snap();
}

void prof_trace_forget_snap(void)
{
    *advance_path = '\0';
}
