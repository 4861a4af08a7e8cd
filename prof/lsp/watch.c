#include "lsp/watch.h"

#include "base/text.h"
#include "lsp/sources.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* A search is followed by a rest of so many times its length. */
enum { DIRECTORY_LIMIT = 50000, REST_FACTOR = 100 };

static const char profile_name[] = "mon.out";

int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void add_candidate(struct watch *watch, const char *directory)
{
    size_t known = watch->paths.strings.count;
    const char *path = pool_take(&watch->paths, format_text("%s/%s", directory, profile_name));
    if (watch->paths.strings.count > known)
        *LIST_APPEND(&watch->candidates) = path;
}

void watch_add_root(struct watch *watch, const char *path)
{
    *LIST_APPEND(&watch->roots) = pool_add(&watch->paths, path);
    add_candidate(watch, path);
}

/* Links are not followed. */
static bool is_worth_searching(DIR *directory, const struct dirent *entry)
{
    static const char *const barren[] = {".",    "..",     ".git",        ".hg",
                                         ".svn", ".cache", "node_modules"};
    for (size_t i = 0; i < COUNT_OF(barren); i++)
        if (strcmp(entry->d_name, barren[i]) == 0)
            return false;
    struct stat status;
    return entry->d_type == DT_DIR ||
           (entry->d_type == DT_UNKNOWN &&
            fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISDIR(status.st_mode));
}

/* Level by level, so that the limit spares what is near the top. */
static void search(struct watch *watch)
{
    int64_t start = milliseconds_now();
    struct pool found = {0};
    for (size_t i = 0; i < watch->roots.count; i++)
        pool_add(&found, watch->roots.items[i]);
    for (size_t i = 0; i < found.strings.count && i < DIRECTORY_LIMIT; i++) {
        const char *path = found.strings.items[i];
        DIR *directory = opendir(path);
        for (struct dirent *entry; directory && (entry = readdir(directory));)
            if (strcmp(entry->d_name, profile_name) == 0)
                add_candidate(watch, path);
            else if (is_worth_searching(directory, entry))
                pool_take(&found, format_text("%s/%s", path, entry->d_name));
        if (directory)
            closedir(directory);
    }
    pool_free(&found);
    watch->next_search = start + (milliseconds_now() - start) * REST_FACTOR;
}

static void find_newest(struct watch *watch)
{
    watch->newest = NULL;
    int64_t latest = 0;
    for (size_t i = 0; i < watch->candidates.count; i++) {
        int64_t modified = modification_time(watch->candidates.items[i]);
        if (modified <= latest)
            continue;
        latest = modified;
        watch->newest = watch->candidates.items[i];
    }
}

static uint32_t stamp_of(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return 0;
    uint64_t facts[] = {status.st_ino, status.st_size, status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec};
    return hash_bytes(facts, sizeof facts);
}

/* The run's other processes may end after the first. */
static uint32_t stamp_of_run(const char *first)
{
    char *parent = directory_name(first);
    DIR *directory = opendir(parent);
    uint32_t stamp = 0;
    for (struct dirent *entry; directory && (entry = readdir(directory));) {
        if (!starts_with(entry->d_name, profile_name))
            continue;
        char *path = format_text("%s/%s", parent, entry->d_name);
        stamp += stamp_of(path);
        free(path);
    }
    if (directory)
        closedir(directory);
    free(parent);
    return stamp;
}

bool watch_changed(struct watch *watch, bool thorough)
{
    if (!watch->inputs.count) {
        if (!watch->has_looked || (thorough && milliseconds_now() >= watch->next_search))
            search(watch);
        find_newest(watch);
    }
    uint32_t stamp = stamp_of(watch->newest);
    for (size_t i = 0; i < watch->inputs.count; i++)
        stamp += stamp_of(watch->inputs.items[i]);
    bool changed = !watch->has_looked || stamp != watch->stamp;
    watch->has_looked = true;
    watch->stamp = stamp;
    if (watch->newest && (changed || thorough)) {
        stamp = stamp_of_run(watch->newest);
        changed |= stamp != watch->stamp_of_run;
        watch->stamp_of_run = stamp;
    }
    return changed;
}

void watch_free(struct watch *watch)
{
    free((void *)watch->roots.items);
    free((void *)watch->candidates.items);
    pool_free(&watch->paths);
}
