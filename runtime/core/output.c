#include "core/output.h"

#include "arch/system.h"
#include "base/text.h"
#include "core/process.h"
#include "core/run.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>

enum { CREATION_ATTEMPTS = 16, SUFFIX_LIMIT = 1000000 };

int prof_join_path(char *path, const char *directory, const char *name)
{
    bool alone = !directory || name[0] == '/';
    size_t length =
        prof_format(path, PROF_PATH_SIZE, "%s%s%s", alone ? "" : directory, alone ? "" : "/", name);
    return length < PROF_PATH_SIZE ? 0 : -ENAMETOOLONG;
}

int prof_absolute_path(char *path, const char *name)
{
    if (name[0] == '/')
        return prof_join_path(path, NULL, name);
    long result = PROF_SYSTEM(getcwd, path, PROF_PATH_SIZE);
    if (result < 0)
        return (int)result;
    while (name[0] == '.' && name[1] == '/' && name[2] != '/')
        name += 2;
    size_t used = prof_length(path);
    size_t room = PROF_PATH_SIZE - used;
    return prof_format(path + used, room, "%s%s", used > 1 ? "/" : "", name) < room ? 0
                                                                                    : -ENAMETOOLONG;
}

int prof_output_path(char *path, const char *name)
{
    const char *directory = prof_process.directory;
    if (!directory && !prof_run_directory_is_current())
        directory = prof_run.directory;
    return prof_join_path(path, directory, name);
}

/* O_EXCL refuses a link, and the clock keeps the name from being taken in advance. */
static long create_temporary(struct prof_output *output)
{
    int directory_length = (int)(prof_base_name(output->path) - output->path);
    size_t length =
        prof_format(output->temporary, PROF_PATH_SIZE, "%.*s.prof.%d.%lx", directory_length,
                    output->path, prof_process.id, prof_read_clock(CLOCK_REALTIME));
    if (length >= PROF_PATH_SIZE)
        return -ENAMETOOLONG;
    return PROF_SYSTEM(openat, AT_FDCWD, output->temporary,
                       O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC | O_NOCTTY, PROF_FILE_MODE);
}

static int open_at_path(struct prof_output *output, int path_error)
{
    output->descriptor = -1;
    if (path_error)
        return path_error;
    if (prof_process.privileged)
        return -EPERM;
    long descriptor = -EEXIST;
    for (int attempt = 0; attempt < CREATION_ATTEMPTS && descriptor == -EEXIST; attempt++)
        descriptor = create_temporary(output);
    if (descriptor < 0)
        return (int)descriptor;
    output->descriptor = (int)descriptor;
    return 0;
}

int prof_output_open(struct prof_output *output, const char *name)
{
    return open_at_path(output, prof_output_path(output->path, name));
}

int prof_output_open_here(struct prof_output *output, const char *name)
{
    return open_at_path(output, prof_join_path(output->path, prof_process.directory, name));
}

static long rename_over(struct prof_output *output)
{
    return PROF_SYSTEM(renameat, AT_FDCWD, output->temporary, AT_FDCWD, output->path);
}

static long rename_unless_taken(const char *from, const char *to)
{
    long result = PROF_SYSTEM(renameat2, AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    if (result != -EINVAL && result != -ENOSYS)
        return result;
    /* NFS lacks that flag, but makes links atomically. */
    result = PROF_SYSTEM(linkat, AT_FDCWD, from, AT_FDCWD, to, 0);
    if (result == 0)
        PROF_SYSTEM(unlinkat, AT_FDCWD, from);
    return result;
}

static long take_free_name(struct prof_output *output)
{
    size_t length = prof_length(output->path);
    size_t room = PROF_PATH_SIZE - length;
    long result = rename_unless_taken(output->temporary, output->path);
    for (int suffix = 1; result == -EEXIST && suffix < SUFFIX_LIMIT; suffix++) {
        if (prof_format(output->path + length, room, ".%d", suffix) >= room)
            return -ENAMETOOLONG;
        result = rename_unless_taken(output->temporary, output->path);
    }
    return result;
}

static bool is_recent(const struct stat *status)
{
    uint64_t time =
        (uint64_t)status->st_mtim.tv_sec * PROF_SECOND + (uint64_t)status->st_mtim.tv_nsec;
    return time >= prof_process.start_real_time &&
           time <= prof_read_clock(CLOCK_REALTIME) + PROF_SECOND;
}

/* The lock decides between processes that find the same old file. */
static long replace_if_old(struct prof_output *output)
{
    struct stat opened = {0};
    struct stat named = {0};
    long file =
        PROF_SYSTEM(openat, AT_FDCWD, output->path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool in_use = file >= 0 && PROF_SYSTEM(flock, file, LOCK_EX | LOCK_NB) == -EWOULDBLOCK;
    PROF_SYSTEM(newfstatat, AT_FDCWD, output->path, &named, AT_SYMLINK_NOFOLLOW);
    in_use |= file >= 0 && PROF_SYSTEM(fstat, file, &opened) == 0 && opened.st_ino != named.st_ino;
    long result =
        in_use || (S_ISREG(named.st_mode) && is_recent(&named)) ? -EEXIST : rename_over(output);
    if (file >= 0)
        PROF_SYSTEM(close, file);
    return result;
}

static long take_contested_name(struct prof_output *output)
{
    long result = rename_unless_taken(output->temporary, output->path);
    if (result == -EEXIST)
        result = replace_if_old(output);
    /* The second is for another user's file in a directory such as /tmp. */
    if (result != -EEXIST && result != -EPERM)
        return result;
    size_t length = prof_length(output->path);
    size_t room = PROF_PATH_SIZE - length;
    if (prof_format(output->path + length, room, ".%d", prof_process.id) >= room)
        return -ENAMETOOLONG;
    return take_free_name(output);
}

static int commit(struct prof_output *output, long (*take_name)(struct prof_output *output))
{
    long result = PROF_SYSTEM(close, output->descriptor);
    output->descriptor = -1;
    if (result == 0)
        result = take_name(output);
    if (result < 0)
        PROF_SYSTEM(unlinkat, AT_FDCWD, output->temporary, 0);
    return (int)result;
}

int prof_output_commit(struct prof_output *output, bool replace)
{
    return commit(output, replace ? rename_over : take_free_name);
}

int prof_output_contest(struct prof_output *output)
{
    return commit(output, take_contested_name);
}

void prof_output_discard(struct prof_output *output)
{
    if (output->descriptor < 0)
        return;
    PROF_SYSTEM(close, output->descriptor);
    PROF_SYSTEM(unlinkat, AT_FDCWD, output->temporary);
    output->descriptor = -1;
}
