#include "life/held_file.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/text.h"
#include "core/output.h"
#include "core/process.h"
#include "core/run.h"
#include "life/hooks.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PREFERRED_DESCRIPTOR = 1000, LOCK_ATTEMPTS = 500, LOCK_PAUSE = 10000000 };

static _Atomic int held = -1;
static int heir_count; /* programs that threads are starting with it */

static struct {
    char path[PROF_PATH_SIZE];
    struct stat status;
    int owner;
    char variable[PROF_PATH_SIZE + sizeof PROF_HELD_VARIABLE "=2147483647:18446744073709551615:"];
} file;

/* What this process appended last. */
static struct extent {
    int process;
    long start, end;
} extents[PROF_HELD_KIND_COUNT];

static bool is_held(const struct stat *status)
{
    return status->st_dev == file.status.st_dev && status->st_ino == file.status.st_ino;
}

static bool is_intact(void)
{
    struct stat status;
    long result = PROF_SYSTEM(fstat, held, &status);
    return result < 0 ? result != -EBADF : is_held(&status);
}

/* The program can still put a file of its own there, with dup2. */
int prof_held_file(void)
{
    if (held >= 0 && !is_intact())
        return -1;
    return held;
}

bool prof_held_file_is_own(void)
{
    return file.owner == prof_process.id && prof_held_file_exists();
}

bool prof_held_file_exists(void)
{
    struct stat status;
    return prof_held_file() >= 0 && (PROF_SYSTEM(fstat, held, &status) < 0 || status.st_nlink);
}

bool prof_held_file_is_out_of_sight(void)
{
    struct stat status;
    return prof_held_file_exists() &&
           (PROF_SYSTEM(newfstatat, AT_FDCWD, file.path, &status, 0) < 0 || !is_held(&status));
}

int prof_held_file_prepare(int descriptor)
{
    long copy = -EINVAL;
    for (int least = PREFERRED_DESCRIPTOR; copy < 0 && least > STDERR_FILENO; least = least * 3 / 4)
        copy = PROF_SYSTEM(fcntl, descriptor, F_DUPFD_CLOEXEC, least);
    if (copy >= 0) {
        PROF_SYSTEM(fcntl, copy, F_SETFL, O_APPEND);
        PROF_SYSTEM(flock, copy, LOCK_EX | LOCK_NB);
    }
    return (int)copy;
}

void prof_held_file_adopt(int descriptor, const char *path)
{
    if (prof_held_file() >= 0)
        PROF_SYSTEM(close, held);
    prof_format(file.path, sizeof file.path, "%s", path);
    PROF_SYSTEM(fstat, descriptor, &file.status);
    file.owner = prof_process.id;
    prof_format(file.variable, sizeof file.variable, PROF_HELD_VARIABLE "=%d:%lu:%s", descriptor,
                file.status.st_ino, path);
    prof_zero(extents, sizeof extents);
    held = descriptor;
}

static void close_on_exec(bool closes)
{
    if (prof_held_file() >= 0)
        PROF_SYSTEM(fcntl, held, F_SETFD, closes ? FD_CLOEXEC : 0);
}

/* A child of vfork has descriptors of its own. */
static void count_heirs(int change)
{
    if (!prof_process_is_own()) {
        close_on_exec(change < 0);
        return;
    }
    prof_lock();
    heir_count += change;
    close_on_exec(heir_count <= 0);
    prof_unlock();
}

const char *prof_held_file_bequeath(void)
{
    count_heirs(1);
    return file.variable;
}

void prof_held_file_keep(void)
{
    count_heirs(-1);
}

void prof_held_file_fork_child(void)
{
    heir_count = 0;
    close_on_exec(true);
}

void prof_held_file_inherit(void)
{
    const char *value = prof_process_variable(PROF_HELD_VARIABLE);
    uint64_t descriptor = value ? prof_take_field(&value) : 0;
    uint64_t inode = descriptor ? prof_take_field(&value) : 0;
    struct stat status;
    if (!inode || PROF_SYSTEM(fstat, descriptor, &status) < 0 || status.st_ino != inode)
        return;
    prof_held_file_adopt((int)descriptor, value);
    close_on_exec(true);
    file.owner = 0;
}

/* A process that has been stopped in mid-write is not waited for long. */
static void set_lock(short type)
{
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (PROF_SYSTEM(fcntl, held, F_SETLK, &(struct flock){.l_type = type}) != -EAGAIN)
            return;
        PROF_SYSTEM(nanosleep, &(struct timespec){.tv_nsec = LOCK_PAUSE}, NULL);
    }
}

void prof_held_file_withdraw(enum prof_held_kind kind)
{
    struct extent *extent = &extents[kind];
    if (extent->process == prof_process.id && extent->start > 0 && extent->end > extent->start)
        PROF_SYSTEM(fallocate, held, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, extent->start,
                    extent->end - extent->start);
    extent->process = 0;
}

int prof_held_file_append(enum prof_held_kind kind, prof_held_writer *writer, const void *argument)
{
    set_lock(F_WRLCK);
    long start = PROF_SYSTEM(lseek, held, 0, SEEK_END);
    int error = writer(held, argument);
    if (!error) {
        prof_held_file_withdraw(kind);
        extents[kind] =
            (struct extent){prof_process.id, start, PROF_SYSTEM(lseek, held, 0, SEEK_END)};
    } else if (start > 0) {
        PROF_SYSTEM(ftruncate, held, start);
    }
    set_lock(F_UNLCK);
    return error;
}

const char *prof_held_file_path(void)
{
    return file.path;
}

/* Daemons close every descriptor that they do not know. */

static int replace_close(int descriptor)
{
    if (descriptor < 0 || descriptor != held || prof_held_file() < 0)
        return PROF_ORIGINAL(close)(descriptor);
    errno = EBADF;
    return -1;
}

static int replace_close_range(unsigned first, unsigned last, int flags)
{
    int spared = prof_held_file();
    if (spared < 0 || (unsigned)spared < first || (unsigned)spared > last)
        return PROF_ORIGINAL(close_range)(first, last, flags);
    int result = 0;
    if (first < (unsigned)spared)
        result = PROF_ORIGINAL(close_range)(first, (unsigned)spared - 1, flags);
    if (result == 0 && last > (unsigned)spared)
        result = PROF_ORIGINAL(close_range)((unsigned)spared + 1, last, flags);
    return result;
}

static void replace_closefrom(int first)
{
    int spared = prof_held_file();
    for (; spared >= 0 && first <= spared; first++)
        if (first != spared)
            PROF_SYSTEM(close, first);
    PROF_ORIGINAL(closefrom)(first);
}

PROF_HOOK(close, replace_close);
PROF_HOOK(close_range, replace_close_range);
PROF_HOOK(closefrom, replace_closefrom);
