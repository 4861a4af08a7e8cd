#include "trace/files/snap.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/write.h"
#include "trace/files/history.h"
#include "trace/files/report.h"

#include <errno.h>
#include <fcntl.h>

struct snap {
    struct prof_encoder encoder; /* first, so that its callback finds the snap */
    struct prof_report report;
};

struct handover {
    struct prof_encoder encoder; /* likewise */
    int descriptor;
    int error;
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

static bool write_to_descriptor(struct prof_encoder *encoder, const unsigned char *bytes,
                                size_t size, size_t trailing)
{
    (void)trailing;
    struct handover *handover = (struct handover *)encoder;
    if (!handover->error)
        handover->error = prof_write_all(handover->descriptor, bytes, size);
    return !handover->error;
}

/* Fails without memory. */
static bool encode_rings(struct prof_encoder *encoder)
{
    if (!prof_encoder_open(encoder))
        return false;
    bool done = true;
    for (const struct prof_ring *ring = prof_rings(); ring; ring = ring->next)
        done &= prof_add_history(encoder, ring);
    prof_encoder_seal(encoder, true);
    prof_encoder_close(encoder);
    return done;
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
    if (!encode_rings(&snap.encoder) && !snap.report.error)
        snap.report.error = -ENOMEM;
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

static void hand_over(void *argument)
{
    struct handover *handover = argument;
    if (!encode_rings(&handover->encoder) && !handover->error)
        handover->error = -ENOMEM;
}

int prof_trace_snap_to_descriptor(const char *reason, int descriptor)
{
    struct handover handover = {.encoder = {.write = write_to_descriptor, .reason = reason},
                                .descriptor = descriptor};
    prof_run_locked(hand_over, &handover);
    return handover.error;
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
