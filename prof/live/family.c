#include "live/family.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct kinship {
    pid_t process;
    pid_t parent;
};

void add_pid(pid_list *list, pid_t process)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == process)
            return;
    *LIST_APPEND(list) = process;
}

/* 0 if the process has ended. Its line is "pid (name) state parent ...", with any bytes as name. */
static pid_t parent_of(pid_t process)
{
    char *path = format_text("/proc/%d/stat", process);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return 0;
    char line[256] = "";
    size_t size = fread(line, 1, sizeof line - 1, file);
    fclose(file);
    const char *name_end = memrchr(line, ')', size);
    if (!name_end || strlen(name_end) < strlen(") S 1") || name_end[2] == 'Z')
        return 0;
    return (pid_t)strtol(name_end + strlen(") S "), NULL, 10);
}

void add_descendants(pid_list *family)
{
    LIST(struct kinship) all = {0};
    DIR *directory = opendir("/proc");
    if (!directory)
        return;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && process != getpid())
            *LIST_APPEND(&all) = (struct kinship){process, parent_of(process)};
    }
    closedir(directory);
    for (size_t member = 0; member < family->count; member++)
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i].parent == family->items[member])
                add_pid(family, all.items[i].process);
    free(all.items);
}

pid_list family_of(const pid_list *named, bool with_descendants)
{
    pid_list family = {0};
    for (size_t i = 0; i < named->count; i++)
        add_pid(&family, named->items[i]);
    if (with_descendants)
        add_descendants(&family);
    return family;
}
