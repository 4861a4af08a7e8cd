#include "life/destination.h"

#include "arch/system.h"
#include "base/text.h"
#include "core/process.h"
#include "core/run.h"
#include "life/empty_files.h"
#include "life/held_file.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { PROGRAM_NAME_LIMIT = 200 };

struct identity {
    ino_t inode;
    struct timespec time;
};

static struct {
    char path[PROF_PATH_SIZE]; /* absolute, or empty */
    struct identity identity;
    bool is_empty;
} last;

bool prof_destination_is_written(void)
{
    return *last.path && !last.is_empty;
}

void prof_destination_fork_child(void)
{
    *last.path = '\0';
    prof_held_file_fork_child();
    prof_empty_files_fork_child();
}

static bool is_last(const char *path)
{
    struct stat status;
    return *last.path &&
           PROF_SYSTEM(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           status.st_ino == last.identity.inode &&
           prof_equal_bytes(&status.st_mtim, &last.identity.time, sizeof status.st_mtim);
}

/* Other processes compare the file's time with their start, for which the kernel's is too coarse.
 */
static struct identity stamp(int descriptor)
{
    struct timespec now = prof_timespec(prof_read_clock(CLOCK_REALTIME));
    struct stat status = {0};
    PROF_SYSTEM(utimensat, descriptor, NULL, ((struct timespec[]){now, now}), 0);
    PROF_SYSTEM(fstat, descriptor, &status);
    return (struct identity){status.st_ino, status.st_mtim};
}

static bool wants_main_name(void)
{
    return !prof_process.directory && prof_process_is_first();
}

static int take_name(struct prof_output *output)
{
    char path[PROF_PATH_SIZE];
    int directory_length = (int)(prof_base_name(output->path) - output->path);
    prof_format(path, sizeof path, "%.*s%s", directory_length, output->path,
                prof_base_name(last.path));
    if (is_last(path)) {
        prof_copy(output->path, path, sizeof path);
        return prof_output_commit(output, true);
    }
    int error = wants_main_name() ? prof_output_contest(output) : prof_output_commit(output, false);
    if (!error && !prof_held_file_is_own() && is_last(last.path))
        PROF_SYSTEM(unlinkat, AT_FDCWD, last.path, 0);
    return error;
}

void prof_destination_name(char name[PROF_NAME_SIZE], int process)
{
    if (prof_process.directory)
        prof_format(name, PROF_NAME_SIZE, "%d.%.*s", process, PROGRAM_NAME_LIMIT,
                    prof_process.name);
    else
        prof_format(name, PROF_NAME_SIZE, "mon.out.%d", process);
}

/* Without an occasion it stays empty. */
static int write_file(struct prof_output *output, const struct prof_occasion *occasion,
                      enum prof_destination destination)
{
    char name[PROF_NAME_SIZE] = "mon.out";
    if (!wants_main_name())
        prof_destination_name(name, prof_process.id);
    int error = destination == PROF_DESTINATION_USUAL ? prof_output_open_here(output, name)
                                                      : prof_output_open(output, name);
    if (!error && occasion)
        error = prof_write_profile(output->descriptor, occasion);
    if (error) {
        prof_output_discard(output);
        return error;
    }
    struct identity identity = stamp(output->descriptor);
    int held =
        destination == PROF_DESTINATION_HELD ? prof_held_file_prepare(output->descriptor) : -1;
    error = take_name(output);
    if (!error) {
        last.identity = identity;
        prof_absolute_path(last.path, output->path);
    }
    if (held >= 0 && error)
        PROF_SYSTEM(close, held);
    else if (held >= 0)
        prof_held_file_adopt(held, last.path);
    return error;
}

static int write_profile(int descriptor, const void *occasion)
{
    return prof_write_profile(descriptor, occasion);
}

static int append(struct prof_output *output, const struct prof_occasion *occasion)
{
    prof_format(output->path, sizeof output->path, "%s", prof_held_file_path());
    return prof_held_file_append(PROF_HELD_PROFILE, write_profile, occasion);
}

int prof_destination_write(struct prof_output *output, const struct prof_occasion *occasion,
                           enum prof_destination destination)
{
    last.is_empty = false;
    bool went_here = destination == PROF_DESTINATION_USUAL && wants_main_name() &&
                     !prof_run_directory_is_current() &&
                     write_file(output, occasion, PROF_DESTINATION_USUAL) == 0;
    if (prof_held_file_is_own() || prof_held_file_is_out_of_sight())
        return append(output, occasion);
    if (went_here)
        return 0;
    int error =
        write_file(output, occasion,
                   destination == PROF_DESTINATION_HELD ? destination : PROF_DESTINATION_RUN);
    return error && prof_held_file_exists() ? append(output, occasion) : error;
}

void prof_destination_hold_empty(void)
{
    struct prof_output output;
    if (prof_held_file_is_own() || prof_held_file_is_out_of_sight() ||
        write_file(&output, NULL, PROF_DESTINATION_HELD) != 0)
        return;
    last.is_empty = true;
    prof_empty_file_announce();
}
