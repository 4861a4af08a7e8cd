#include "read/run.h"

#include "base/text.h"
#include "read/parts.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAMED_LIMIT = 8 };

static void add_file(part_list *parts, const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return;
    parts_find(parts, path, file);
    parts_drop_traces(parts);
    fclose(file);
}

/* Not snapshots, nor copies that someone has put aside as mon.out.old. */
static int is_of_other_process(const struct dirent *entry)
{
    return fnmatch("mon.out+(.+([0-9]))", entry->d_name, FNM_EXTMATCH) == 0;
}

static void add_other_processes(part_list *parts, const char *directory)
{
    struct dirent **entries;
    int count = scandir(directory, &entries, is_of_other_process, versionsort);
    for (int i = 0; i < count; i++) {
        char *path = format_text("%s/%s", directory, entries[i]->d_name);
        add_file(parts, starts_with(path, "./") ? path + 2 : path);
        free(path);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static bool is_same(const char *left, const char *right)
{
    struct stat first;
    struct stat second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Only the first process's profile goes to the directory that is current at its end. */
static void add_run_directory(part_list *parts, const char *run_directory, const char *searched)
{
    if (!*run_directory || is_same(run_directory, searched))
        return;
    char *path = format_text("%s/mon.out", run_directory);
    add_file(parts, path);
    free(path);
    add_other_processes(parts, run_directory);
}

static size_t find_newest(const part_list *parts)
{
    size_t newest = 0;
    for (size_t i = 1; i < parts->count; i++)
        if (parts->items[i].run > parts->items[newest].run)
            newest = i;
    return newest;
}

static bool is_of_run(const struct part *part, const struct part *member)
{
    return part->run == member->run && strcmp(part->host, member->host) == 0;
}

/* A profile that has been carried elsewhere no longer has the program's path. */
static const struct part *choose_program(const part_list *parts, const struct part *first,
                                         const char *program)
{
    const struct part *namesake = NULL;
    for (size_t i = 0; program && i < parts->count; i++) {
        const struct part *part = &parts->items[i];
        if (!is_of_run(part, first))
            continue;
        if (is_same(program, part->program))
            return part;
        if (!namesake && strcmp(base_name(program), base_name(part->program)) == 0)
            namesake = part;
    }
    return namesake ? namesake : first;
}

static bool belongs(const struct part *part, const void *chosen_part)
{
    const struct part *chosen = chosen_part;
    return is_of_run(part, chosen) && strcmp(part->build_id, chosen->build_id) == 0 &&
           (*part->build_id || strcmp(part->program, chosen->program) == 0);
}

/* A run's number is the time at which it began. */
static void name_others(const part_list *parts, const struct part *chosen)
{
    size_t count = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->items[i];
        if (belongs(part, chosen) || part->start + part->duration < chosen->run ||
            ++count > NAMED_LIMIT)
            continue;
        print_warning("%s is left out, as it is of %s (%s); -m reads it", part->path,
                      is_of_run(part, chosen) ? "another program" : "another run",
                      base_name(part->program));
    }
    if (count > NAMED_LIMIT)
        print_warning("%zu more profiles of that time are left out", count - NAMED_LIMIT);
}

static void add_members(struct loader *loader, part_list *parts, size_t first)
{
    const struct part *chosen =
        choose_program(parts, &parts->items[first], loader->options->symbols.program);
    name_others(parts, chosen);
    parts_keep(parts, belongs, chosen);
    parts_drop_superseded(parts);
    if (parts->count > 1)
        print_note("this is the sum of the run's %zu processes", parts->count);
    for (size_t i = 0; i < parts->count; i++)
        loader_add_part(loader, &parts->items[i]);
}

void loader_add_run(struct loader *loader, const char *path)
{
    part_list parts = {0};
    add_file(&parts, path);
    /* The first process may have been killed, or may still run. */
    bool is_absent = access(path, F_OK) != 0;
    bool is_one_run = parts.count && parts.items[0].run;
    for (size_t i = 1; i < parts.count; i++)
        is_one_run &= is_of_run(&parts.items[i], &parts.items[0]) && parts.items[i].revision;
    char *directory = directory_name(path);
    if (is_absent || is_one_run)
        add_other_processes(&parts, directory);
    size_t first = is_absent ? find_newest(&parts) : 0;
    if (is_absent ? parts.count && parts.items[first].run : is_one_run) {
        if (is_absent)
            print_warning("%s is absent, so the run of %s is shown", path, parts.items[first].path);
        add_run_directory(&parts, parts.items[first].run_directory, directory);
        add_members(loader, &parts, first);
    } else {
        loader_add_path(loader, path);
    }
    free(directory);
    parts_free(&parts);
}
