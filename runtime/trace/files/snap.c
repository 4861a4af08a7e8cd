#include "trace/files/snap.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/write.h"
#include "core/process.h"
#include "life/held_file.h"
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
static bool advance_is_held;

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

static bool must_use_held_file(void)
{
    if (!prof_process_is_own() || !prof_held_file_exists())
        return false;
    struct prof_output trial;
    int error = prof_output_open(&trial, "Snap");
    prof_output_discard(&trial);
    return error || prof_held_file_is_out_of_sight();
}

static int append_snap(int descriptor, const void *reason)
{
    return prof_trace_snap_to_descriptor(reason, descriptor);
}

static void announce_held_snap(void)
{
    prof_message("added the Snap to %s, which prof --trace reads", prof_held_file_path());
}

static void write_to_held_file(struct request *request)
{
    int error = prof_held_file_append(PROF_HELD_SNAP, append_snap, request->reason);
    request->written = !error;
    advance_is_held = !error && request->in_advance;
    if (error)
        prof_message("cannot write %s: %s", prof_held_file_path(), prof_error_text(error));
    else if (!request->in_advance)
        announce_held_snap();
}

static void write_snap(void *argument)
{
    struct request *request = argument;
    if (must_use_held_file()) {
        write_to_held_file(request);
        return;
    }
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
    else if (advance_is_held && keeps)
        announce_held_snap();
    else if (advance_is_held)
        prof_held_file_withdraw(PROF_HELD_SNAP);
    prof_trace_forget_snap();
}

void prof_trace_forget_snap(void)
{
    *advance_path = '\0';
    advance_is_held = false;
}
