#include "live/answer.h"

#include "abi/live.h"
#include "arch/system.h"
#include "base/message.h"
#include "base/write.h"
#include "core/output.h"
#include "core/process.h"
#include "heap/heap.h"
#include "life/save.h"
#include "proftrace.h"
#include "sample/clock.h"
#include "trace/files/snap.h"
#include "tree/tree.h"
#include "wait/wait.h"

#include <sys/mman.h>
#include <unistd.h>

#define SNAP_REASON "prof --snap"

static void reply(int connection, enum prof_live_status status, const int *files)
{
    struct prof_live_reply body = {PROF_LIVE_VERSION, status};
    struct msghdr message = {.msg_iov = &(struct iovec){&body, sizeof body}, .msg_iovlen = 1};
    union prof_live_control control = {.alignment = {
                                           .cmsg_len = CMSG_LEN(PROF_LIVE_FILE_COUNT * sizeof(int)),
                                           .cmsg_level = SOL_SOCKET,
                                           .cmsg_type = SCM_RIGHTS,
                                       }};
    if (files) {
        prof_copy(control.bytes + CMSG_LEN(0), files, PROF_LIVE_FILE_COUNT * sizeof(int));
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    PROF_SYSTEM(sendmsg, connection, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static bool write_profile(int result)
{
    int error = prof_save_to_descriptor(result);
    if (error)
        prof_message("cannot write the profile: %s", prof_error_text(error));
    return !error;
}

static bool write_buffers(int result)
{
    int error = prof_trace_snap_to_descriptor(SNAP_REASON, result);
    if (error)
        prof_message("cannot write the trace: %s", prof_error_text(error));
    return !error;
}

static bool save_snapshot(int result)
{
    char path[PROF_PATH_SIZE];
    if (!prof_process.writes_profile) {
        prof_message("PROFDIR is empty, so the process writes no files");
        return false;
    }
    return prof_save_next_snapshot(path) == 0 &&
           prof_write_all(result, path, prof_length(path)) == 0;
}

static bool switch_tree(bool on)
{
    const char *obstacle = prof_tree_switch(on);
    if (obstacle)
        prof_message("%s", obstacle);
    return !obstacle;
}

static bool parse_item(const char *item, struct prof_run_options *options)
{
    struct prof_option_error mistake;
    if (prof_run_options_parse(item, options, &mistake))
        return true;
    prof_message("cannot understand '%s'; use %s", item, mistake.allowed);
    return false;
}

/* The item is null to stop. */
static bool sample_heap(const char *item)
{
    struct prof_run_options options;
    if (!parse_item(item, &options))
        return false;
    const char *obstacle = prof_heap_sample(options.heap_interval);
    if (obstacle)
        prof_message("%s", obstacle);
    return !obstacle;
}

static bool change_sampling(enum prof_live_command command, const char *item)
{
    struct prof_run_options options;
    if (!parse_item(item, &options))
        return false;
    if (!prof_clock_wanted()) {
        prof_message("PROFDIR is empty, so the process takes no samples");
        return false;
    }
    if (command == PROF_LIVE_RATE) {
        prof_process.options.rate = options.rate;
        return true;
    }
    int error = prof_waits_switch(options.clock == PROF_CLOCK_WALL);
    if (error)
        prof_message("cannot start the thread for clock=wall: %s", prof_error_text(error));
    return !error;
}

static enum prof_live_status outcome(bool done)
{
    return done ? PROF_LIVE_DONE : PROF_LIVE_FAILED;
}

static enum prof_live_status carry_out(const struct prof_live_request *request, int result)
{
    switch (request->command) {
    case PROF_LIVE_PROFILE:
        return outcome(write_profile(result));
    case PROF_LIVE_SNAPSHOT:
        return outcome(save_snapshot(result));
    case PROF_LIVE_TRACE:
        return outcome(proftrace_set(request->text) == 0);
    case PROF_LIVE_SNAP:
        return outcome(prof_trace_snap(SNAP_REASON));
    case PROF_LIVE_BUFFERS:
        return outcome(write_buffers(result));
    case PROF_LIVE_TREE_ON:
    case PROF_LIVE_TREE_OFF:
        return outcome(switch_tree(request->command == PROF_LIVE_TREE_ON));
    case PROF_LIVE_CLOCK:
    case PROF_LIVE_RATE:
        return outcome(change_sampling(request->command, request->text));
    case PROF_LIVE_HEAP_ON:
        return outcome(sample_heap(request->text));
    case PROF_LIVE_HEAP_OFF:
        return outcome(sample_heap(NULL));
    default:
        return PROF_LIVE_NOT_UNDERSTOOD;
    }
}

/* Messages, and what the trace option `what` prints, are for whoever asked. */
static enum prof_live_status carry_out_for_client(const struct prof_live_request *request,
                                                  const int *files)
{
    if (PROF_SYSTEM(dup3, files[PROF_LIVE_MESSAGES], STDERR_FILENO) < 0)
        return PROF_LIVE_NO_RESOURCES;
    prof_messages_divert(STDERR_FILENO);
    enum prof_live_status status = carry_out(request, files[PROF_LIVE_RESULT]);
    prof_messages_divert(-1);
    PROF_SYSTEM(dup3, STDOUT_FILENO, STDERR_FILENO);
    return status;
}

static bool receive(int connection, struct prof_live_request *request)
{
    /* With MSG_TRUNC the result is the whole message's size, so that one too long is noticed. */
    long size =
        PROF_SYSTEM(recvfrom, connection, request, sizeof *request, MSG_DONTWAIT | MSG_TRUNC);
    long text_size = size - (long)offsetof(struct prof_live_request, text);
    return text_size > 0 && text_size <= PROF_LIVE_TEXT_LIMIT &&
           request->version == PROF_LIVE_VERSION && request->text[text_size - 1] == '\0';
}

void prof_live_answer(int connection)
{
    static struct prof_live_request request;
    if (!receive(connection, &request)) {
        reply(connection, PROF_LIVE_NOT_UNDERSTOOD, NULL);
        return;
    }
    int files[PROF_LIVE_FILE_COUNT];
    bool created = true;
    for (int i = 0; i < PROF_LIVE_FILE_COUNT; i++) {
        files[i] = (int)PROF_SYSTEM(memfd_create, "profpass", MFD_CLOEXEC);
        created &= files[i] >= 0;
    }
    if (created)
        reply(connection, carry_out_for_client(&request, files), files);
    else
        reply(connection, PROF_LIVE_NO_RESOURCES, NULL);
    for (int i = 0; i < PROF_LIVE_FILE_COUNT; i++)
        if (files[i] >= 0)
            PROF_SYSTEM(close, files[i]);
}

void prof_live_refuse(int connection)
{
    reply(connection, PROF_LIVE_REFUSED, NULL);
}
