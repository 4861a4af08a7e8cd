#include "life/empty_files.h"

#include "arch/system.h"
#include "core/output.h"
#include "core/process.h"
#include "life/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { CHILD_LIMIT = 1000 };

/* Shared with the children, and so not to be trusted. */
struct list {
    _Atomic unsigned length;
    _Atomic int children[CHILD_LIMIT];
};

static struct list *own, *parents;

void prof_empty_file_announce(void)
{
    for (unsigned index = 0; parents && index < CHILD_LIMIT; index++) {
        int vacant = 0;
        if (!atomic_compare_exchange_strong(&parents->children[index], &vacant, prof_process.id))
            continue;
        unsigned length = parents->length;
        while (length <= index &&
               !atomic_compare_exchange_weak(&parents->length, &length, index + 1))
            continue;
        return;
    }
}

static bool is_empty(const char *path)
{
    struct stat status;
    return PROF_SYSTEM(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISREG(status.st_mode) && !status.st_size;
}

/* Returns false if it is still held. */
static bool remove_file_of(int child)
{
    static char path[PROF_PATH_SIZE];
    char name[PROF_NAME_SIZE];
    prof_destination_name(name, child);
    if (prof_output_path(path, name) < 0 || !is_empty(path))
        return true;
    long file = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return true;
    long result = PROF_SYSTEM(flock, file, LOCK_EX | LOCK_NB);
    if (result == 0 && is_empty(path))
        PROF_SYSTEM(unlinkat, AT_FDCWD, path, 0);
    PROF_SYSTEM(close, file);
    return result != -EWOULDBLOCK;
}

void prof_empty_files_remove(bool of_all_children)
{
    for (unsigned index = 0; own && index < own->length && index < CHILD_LIMIT; index++) {
        int child = own->children[index];
        if (child > 0 && (of_all_children || PROF_SYSTEM(kill, child, 0) == -ESRCH) &&
            remove_file_of(child))
            own->children[index] = 0;
    }
}

void prof_empty_files_fork_prepare(void)
{
    prof_empty_files_remove(false);
    if (own || !prof_process.writes_profile)
        return;
    long page = PROF_SYSTEM(mmap, NULL, sizeof *own, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    own = page < 0 ? NULL : (struct list *)page;
}

void prof_empty_files_fork_child(void)
{
    if (parents)
        PROF_SYSTEM(munmap, parents, sizeof *parents);
    parents = own;
    own = NULL;
}
