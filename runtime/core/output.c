#include "core/output.h"

#include "arch/system.h"
#include "base/text.h"
#include "core/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>

enum { CREATION_ATTEMPTS = 16, SUFFIX_LIMIT = 1000000 };

static int join(char *path, const char *directory, const char *name)
{
    bool alone = !directory || name[0] == '/';
    size_t length =
        prof_format(path, PROF_PATH_SIZE, "%s%s%s", alone ? "" : directory, alone ? "" : "/", name);
    return length < PROF_PATH_SIZE ? 0 : -ENAMETOOLONG;
}

int prof_absolute_path(char *path, const char *name)
{
    if (name[0] == '/')
        return join(path, NULL, name);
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
    return join(path, prof_process.directory, name);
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
                       O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC | O_NOCTTY, 0666);
}

int prof_output_open(struct prof_output *output, const char *name)
{
    output->descriptor = -1;
    int error = prof_output_path(output->path, name);
    if (error)
        return error;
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

int prof_output_commit(struct prof_output *output, bool replace)
{
    long result = PROF_SYSTEM(close, output->descriptor);
    output->descriptor = -1;
    if (result == 0)
        result = replace
                     ? PROF_SYSTEM(renameat, AT_FDCWD, output->temporary, AT_FDCWD, output->path)
                     : take_free_name(output);
    if (result < 0)
        PROF_SYSTEM(unlinkat, AT_FDCWD, output->temporary);
    return (int)result;
}

void prof_output_discard(struct prof_output *output)
{
    if (output->descriptor < 0)
        return;
    PROF_SYSTEM(close, output->descriptor);
    PROF_SYSTEM(unlinkat, AT_FDCWD, output->temporary);
    output->descriptor = -1;
}
