#include "life/save.h"

#include "arch/calls.h"
#include "arch/system.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/recording.h"
#include "core/tallies.h"
#include "core/thread.h"
#include "life/crash.h"
#include "life/destination.h"
#include "life/empty_files.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_SIZE = 256 };

/* A child that has made no call has still worked if it has used this much: in main, perhaps. */
#define IDLE_TIME_LIMIT (PROF_SECOND / 50)

struct request {
    void (*save)(struct request *request);
    struct prof_occasion occasion;
    enum prof_destination destination;
    const char *caveat;  /* for the profile's list of losses */
    bool is_last_chance; /* so even an idle child writes */
    const char *name;
    char *path; /* receives where a snapshot went */
    int descriptor;
    const siginfo_t *information;
    const ucontext_t *context;
    int error;
};

static struct {
    uint64_t snapshot_count, revision;
    int reported_error; /* so that flush= does not repeat itself */
    bool stopped_by_monitor;
    bool tried_to_hold;
    bool finished;
} state;

static void unplug(unsigned plugs)
{
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (plugs >> descriptor & 1)
            PROF_SYSTEM(close, descriptor);
}

/* Other threads may still print to a standard descriptor that is closed, so no file of ours must
 * get its number. A plug refuses them with the same error. Returns false, with no plug in place, if
 * descriptors have run out. */
static bool plug_standard_descriptors(unsigned *plugs)
{
    long descriptor = 0;
    while ((descriptor = PROF_SYSTEM(openat, AT_FDCWD, "/", O_PATH | O_CLOEXEC)) >= 0 &&
           descriptor <= STDERR_FILENO)
        *plugs |= 1U << descriptor;
    if (descriptor >= 0)
        PROF_SYSTEM(close, descriptor);
    if (descriptor != -EMFILE)
        return true;
    unplug(*plugs);
    *plugs = 0;
    return false;
}

static void serve_in_copy_of_table(void *request)
{
    PROF_SYSTEM(close, STDIN_FILENO);
    PROF_SYSTEM(close, STDOUT_FILENO);
    ((struct request *)request)->save(request);
}

/* People look for leaks in programs that have run out of descriptors or memory. */
static void serve_with_resources(void *request)
{
    const long all_but_descriptors =
        CLONE_VM | CLONE_FS | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM | CLONE_VFORK;
    bool was_open = prof_memory_open_reserve(true);
    unsigned plugs = 0;
    bool needs_copy = !plug_standard_descriptors(&plugs) && !prof_system_is_filtered() &&
                      ((struct request *)request)->destination != PROF_DESTINATION_HELD;
    if (!needs_copy || prof_call_in_clone(request, serve_in_copy_of_table, all_but_descriptors) < 0)
        ((struct request *)request)->save(request);
    unplug(plugs);
    prof_memory_open_reserve(was_open);
}

static int serve(struct request *request)
{
    prof_run_locked(serve_with_resources, request);
    return request->error;
}

static bool report(const struct prof_output *output, int error)
{
    return prof_message("cannot write %s: %s", output->path, prof_error_text(error));
}

static bool has_made_calls(void)
{
    prof_threads_drop_vanished();
    for (struct prof_image *image = prof_images(); image; image = image->next) {
        prof_tallies_total(image);
        for (size_t index = 0; index < image->function_count; index++)
            if (image->totals[index].calls)
                return true;
    }
    return false;
}

static bool is_idle_child(void)
{
    struct prof_cpu_time time = prof_recording_time();
    return !prof_process_is_first() && !prof_destination_is_written() &&
           time.user + time.system < IDLE_TIME_LIMIT && !has_made_calls();
}

static void save_profile(struct request *request)
{
    const struct prof_occasion *occasion = &request->occasion;
    prof_empty_files_remove(true);
    if (!prof_process.writes_profile || state.finished ||
        (state.stopped_by_monitor && occasion->ending != PROF_ENDING_MONITOR))
        return;
    if (!request->is_last_chance && is_idle_child()) {
        if (request->destination == PROF_DESTINATION_HELD)
            prof_destination_hold_empty();
        return;
    }
    struct prof_output output;
    request->occasion.revision = ++state.revision;
    if (request->caveat)
        prof_note_loss(PROF_LOSS_OTHER, 1, request->caveat);
    int error = prof_destination_write(&output, occasion, request->destination);
    if (request->caveat)
        prof_withdraw_loss(request->caveat);
    if (!error || (error != state.reported_error && report(&output, error)))
        state.reported_error = error;
    state.stopped_by_monitor = !error && occasion->ending == PROF_ENDING_MONITOR;
}

void prof_save_profile(enum prof_ending ending, int signal)
{
    if (prof_process_is_own())
        serve(&(struct request){.save = save_profile,
                                .occasion = {.ending = ending, .signal = signal}});
}

bool prof_save_has_yet_to_hold(void)
{
    return !state.tried_to_hold;
}

void prof_save_and_hold(bool is_last_chance)
{
    state.tried_to_hold = true;
    serve(&(struct request){.save = save_profile,
                            .occasion.ending = PROF_ENDING_FLUSH,
                            .destination = PROF_DESTINATION_HELD,
                            .is_last_chance = is_last_chance,
                            .caveat = "the program was about to give up its access to files, and "
                                      "nothing later was saved"});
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
    if (prof_join_path(path, prof_process.directory, name) < 0 ||
        PROF_SYSTEM(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
        S_ISREG(status.st_mode))
        return true;
    prof_message("cannot write %s: it exists and is not a regular file", path);
    return false;
}

static int write_snapshot(struct prof_output *output, struct request *request)
{
    char name[NAME_SIZE];
    if (!request->name)
        request->occasion.snapshot_number = ++state.snapshot_count;
    prof_format(name, sizeof name, "mon.out.%d.snap%lu", prof_process.id, state.snapshot_count);
    int error = request->name ? prof_output_open_here(output, request->name)
                              : prof_output_open(output, name);
    if (!error)
        error = prof_write_profile(output->descriptor, &request->occasion);
    if (!error)
        return prof_output_commit(output, request->name != NULL);
    prof_output_discard(output);
    return error;
}

static void save_snapshot(struct request *request)
{
    if (request->name && !may_replace(request->name)) {
        request->error = -EEXIST;
        return;
    }
    struct prof_output output;
    request->error = write_snapshot(&output, request);
    if (request->error)
        report(&output, request->error);
    if (request->path)
        prof_format(request->path, PROF_PATH_SIZE, "%s", output.path);
}

static int request_snapshot(struct request *request)
{
    if (!prof_process.writes_profile || !prof_process_is_own())
        return -EPERM;
    request->save = save_snapshot;
    request->occasion.ending = PROF_ENDING_SNAPSHOT;
    return serve(request);
}

int prof_save_snapshot(const char *name)
{
    return request_snapshot(&(struct request){.name = name});
}

int prof_save_next_snapshot(char *path)
{
    return request_snapshot(&(struct request){.path = path});
}

static void save_to_descriptor(struct request *request)
{
    request->error = prof_write_profile(request->descriptor, &request->occasion);
}

int prof_save_to_descriptor(int descriptor)
{
    return serve(&(struct request){.save = save_to_descriptor,
                                   .occasion.ending = PROF_ENDING_SNAPSHOT,
                                   .descriptor = descriptor});
}

static void save_before_handler(struct request *request)
{
    if (request->context && !state.finished)
        PROF_NOTIFY(crash_possible, request->occasion.signal, request->information,
                    request->context);
    save_profile(request);
}

void prof_save_before_handler(const siginfo_t *information, const ucontext_t *context)
{
    serve(&(struct request){
        .save = save_before_handler,
        .occasion = {.ending = PROF_ENDING_SIGNAL, .signal = information->si_signo},
        .destination = PROF_DESTINATION_RUN,
        .caveat =
            "the signal was about to go to the program's own handler, and nothing later was saved",
        .information = information,
        .context = context});
}

static void finish(struct request *request)
{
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
    prof_messages_deliver();
}

void prof_finish(const siginfo_t *information, const ucontext_t *context)
{
    struct request request = {.save = finish, .information = information, .context = context};
    if (information)
        request.occasion =
            (struct prof_occasion){.ending = PROF_ENDING_SIGNAL, .signal = information->si_signo};
    serve(&request);
}

void prof_finish_at_exit(void)
{
    if (prof_process_is_own())
        prof_finish(NULL, NULL);
}

void prof_finish_at_kill(void)
{
    if (prof_process_is_own())
        serve(&(struct request){.save = finish,
                                .occasion = {.ending = PROF_ENDING_SIGNAL, .signal = SIGKILL}});
}

void prof_save_fork_child(void)
{
    prof_zero(&state, sizeof state);
    prof_destination_fork_child();
    prof_messages_fork_child();
}
