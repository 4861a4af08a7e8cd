#include "driver/objects.h"

#include <fcntl.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <unistd.h>

static const char *find_in_archive(int descriptor, Elf *archive, const char *path,
                                   object_test *test, void *context)
{
    const char *found = NULL;
    for (Elf_Cmd next = ELF_C_READ_MMAP; next != ELF_C_NULL && !found;) {
        Elf *member = elf_begin(descriptor, next, archive);
        if (test(member, context))
            found = xasprintf("%s(%s)", path, elf_getarhdr(member)->ar_name);
        next = elf_next(member);
        elf_end(member);
    }
    return found;
}

const char *objects_find_in_file(const char *path, object_test *test, void *context)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    const char *found = NULL;
    if (elf_kind(elf) == ELF_K_AR)
        found = find_in_archive(descriptor, elf, path, test, context);
    else if (test(elf, context))
        found = xstrdup(path);
    elf_end(elf);
    close(descriptor);
    return found;
}

/* Null if there is no such file. The caller frees it. */
static char *existing_path(const char *directory, const char *prefix, const char *name,
                           const char *suffix)
{
    char *path = concat(directory, "/", prefix, name, suffix, NULL);
    if (access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

/* The file that the linker takes for -lNAME, or null. The caller frees it. */
static char *locate_library(const struct request *request, const char *name)
{
    char *path = NULL;
    for (size_t index = 0; !path && index < request->library_directories.count; index++) {
        const char *directory = request->library_directories.items[index];
        if (name[0] == ':')
            path = existing_path(directory, "", name + 1, "");
        else if (request->is_static || !(path = existing_path(directory, "lib", name, ".so")))
            path = existing_path(directory, "lib", name, ".a");
    }
    return path;
}

const char *objects_find_in_inputs(const struct request *request, object_test *test, void *context)
{
    const char *found = NULL;
    for (size_t index = 0; !found && index < request->inputs.count; index++)
        found = objects_find_in_file(request->inputs.items[index], test, context);
    for (size_t index = 0; !found && index < request->libraries.count; index++) {
        char *path = locate_library(request, request->libraries.items[index]);
        found = path ? objects_find_in_file(path, test, context) : NULL;
        free(path);
    }
    return found;
}
