#include "life/save.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/feature.h"
#include "core/output.h"
#include "core/process.h"
#include "life/crash.h"
#include "life/profile.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

enum { PROGRAM_NAME_LIMIT = 200, NAME_SIZE = 256 };

struct request {
    struct prof_occasion occasion;
    const char *name;
    char *path; /* receives where a snapshot went */
    int descriptor;
    const siginfo_t *information;
    const ucontext_t *context;
    int error;
};

static struct {
    char claimed_name[NAME_SIZE]; /* in PROFDIR, once this process has a file there */
    uint64_t snapshot_count;
    int reported_error; /* so that flush= does not repeat itself */
    bool stopped_by_monitor;
    bool finished;
} state;

static int write_file(struct prof_output *output, const char *name, bool replace,
                      const struct prof_occasion *occasion)
{
    int error = prof_output_open(output, name);
    if (error)
        return error;
    error = prof_write_profile(output->descriptor, occasion);
    if (error) {
        prof_output_discard(output);
        return error;
    }
    return prof_output_commit(output, replace);
}

static bool report(const struct prof_output *output, int error)
{
    return prof_message("cannot write %s: %s", output->path, prof_error_text(error));
}

static int write_own_file(struct prof_output *output, const struct prof_occasion *occasion)
{
    char name[NAME_SIZE];
    if (!prof_process.directory) {
        prof_format(name, sizeof name, "mon.out.%d", prof_process.id);
        return write_file(output, prof_process.forked ? name : "mon.out", true, occasion);
    }
    if (state.claimed_name[0])
        return write_file(output, state.claimed_name, true, occasion);
    prof_format(name, sizeof name, "%d.%.*s", prof_process.id, PROGRAM_NAME_LIMIT,
                prof_process.name);
    int error = write_file(output, name, false, occasion);
    if (!error)
        prof_format(state.claimed_name, sizeof state.claimed_name, "%s",
                    prof_base_name(output->path));
    return error;
}

static void save_profile(void *request_pointer)
{
    const struct prof_occasion *occasion = &((struct request *)request_pointer)->occasion;
    if (!prof_process.writes_profile || state.finished ||
        (state.stopped_by_monitor && occasion->ending != PROF_ENDING_MONITOR))
        return;
    struct prof_output output;
    int error = write_own_file(&output, occasion);
    if (!error || (error != state.reported_error && report(&output, error)))
        state.reported_error = error;
    state.stopped_by_monitor = !error && occasion->ending == PROF_ENDING_MONITOR;
}

void prof_save_profile(enum prof_ending ending, int signal)
{
    if (prof_process_is_own())
        prof_run_locked(save_profile, &(struct request){.occasion = {ending, signal, 0}});
}

void prof_save_again_later(void)
{
    state.stopped_by_monitor = false;
}

/* A profile takes its name by renaming, which would do away with the likes of /dev/stdout. */
static bool may_replace(const char *name)
{
    char path[PROF_PATH_SIZE];
    struct stat status;
    if (prof_output_path(path, name) < 0 ||
        PROF_SYSTEM(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
        S_ISREG(status.st_mode))
        return true;
    prof_message("cannot write %s: it exists and is not a regular file", path);
    return false;
}

static void save_snapshot(void *request_pointer)
{
    struct request *request = request_pointer;
    if (request->name && !may_replace(request->name)) {
        request->error = -EEXIST;
        return;
    }
    if (!request->name)
        request->occasion.snapshot_number = ++state.snapshot_count;
    char name[NAME_SIZE];
    prof_format(name, sizeof name, "mon.out.%d.snap%lu", prof_process.id, state.snapshot_count);
    struct prof_output output;
    request->error = write_file(&output, request->name ? request->name : name,
                                request->name != NULL, &request->occasion);
    if (request->error)
        report(&output, request->error);
    if (request->path)
        prof_format(request->path, PROF_PATH_SIZE, "%s", output.path);
}

static int request_snapshot(struct request *request)
{
    if (!prof_process.writes_profile || !prof_process_is_own())
        return -EPERM;
    request->occasion.ending = PROF_ENDING_SNAPSHOT;
    prof_run_locked(save_snapshot, request);
    return request->error;
}

int prof_save_snapshot(const char *name)
{
    return request_snapshot(&(struct request){.name = name});
}

int prof_save_next_snapshot(char *path)
{
    return request_snapshot(&(struct request){.path = path});
}

static void save_to_descriptor(void *request_pointer)
{
    struct request *request = request_pointer;
    request->error = prof_write_profile(request->descriptor, &request->occasion);
}

int prof_save_to_descriptor(int descriptor)
{
    struct request request = {.occasion.ending = PROF_ENDING_SNAPSHOT, .descriptor = descriptor};
    prof_run_locked(save_to_descriptor, &request);
    return request.error;
}

static void save_before_handler(void *request_pointer)
{
    struct request *request = request_pointer;
    if (request->context && !state.finished)
        PROF_NOTIFY(crash_possible, request->occasion.signal, request->information,
                    request->context);
    save_profile(request);
}

void prof_save_before_handler(const siginfo_t *information, const ucontext_t *context)
{
    struct request request = {.occasion = {PROF_ENDING_SIGNAL, information->si_signo, 0},
                              .information = information,
                              .context = context};
    prof_run_locked(save_before_handler, &request);
}

static void finish(void *request_pointer)
{
    struct request *request = request_pointer;
    if (state.finished)
        return;
    bool was_expected = request->information
                            ? prof_crash_causes_signal(request->information, request->context)
                            : prof_crash_causes_exit(request);
    PROF_NOTIFY(crash_decided, was_expected);
    if (request->information && !was_expected)
        PROF_NOTIFY(fatal_signal, request->occasion.signal, request->information, request->context);
    save_profile(request);
    state.finished = true;
    PROF_NOTIFY(finish, request->occasion.ending);
}

void prof_finish(const siginfo_t *information, const ucontext_t *context)
{
    struct request request = {.information = information, .context = context};
    if (information)
        request.occasion = (struct prof_occasion){PROF_ENDING_SIGNAL, information->si_signo, 0};
    prof_run_locked(finish, &request);
}

void prof_finish_at_exit(void)
{
    if (prof_process_is_own())
        prof_finish(NULL, NULL);
}

void prof_save_fork_child(void)
{
    prof_zero(&state, sizeof state);
}
