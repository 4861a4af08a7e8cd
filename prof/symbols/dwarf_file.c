#include "symbols/dwarf_file.h"

#include "base/text.h"

#include <dwarf.h>
#include <elfutils/version.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* libdw learns the file's directory from the descriptor, which must be open just then. The contents
 * are mapped by that time, so it may as well be a neighbour's. A file in memory has none. */
static void begin(struct dwarf_view *view, const struct elf_file *elf)
{
    int descriptor = open(elf->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        view->dwarf = dwarf_begin_elf(elf->elf, DWARF_C_READ, NULL);
        return;
    }
    view->own_elf = elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
    int neighbour = view->neighbour ? open(view->neighbour, O_PATH | O_CLOEXEC) : -1;
    if (neighbour >= 0) {
        dup3(neighbour, descriptor, O_CLOEXEC);
        close(neighbour);
    }
    if (view->own_elf) {
        view->dwarf = dwarf_begin_elf(view->own_elf, DWARF_C_READ, NULL);
        elf_cntl(view->own_elf, ELF_C_FDDONE);
    }
    close(descriptor);
}

static void end(struct dwarf_view *view)
{
    dwarf_end(view->dwarf);
    elf_end(view->own_elf);
    free(view->neighbour);
}

/* By now libdw has decompressed it. */
static struct cursor find_lines(Elf *elf)
{
    const struct elf_file file = {.elf = elf};
    Elf_Scn *section = elf_file_find(&file, ".debug_line", NULL);
    if (!section)
        section = elf_file_find(&file, ".zdebug_line", NULL);
    Elf_Data *data = elf_getdata(section, NULL);
    return data && data->d_buf ? cursor_over(data->d_buf, data->d_size, false) : (struct cursor){0};
}

bool dwarf_file_open(struct dwarf_file *file, const struct elf_file *elf)
{
    *file = (struct dwarf_file){.elf = elf};
    if (!elf_file_find(elf, ".debug_info", NULL) && !elf_file_find(elf, ".zdebug_info", NULL))
        return false;
    begin(&file->view, elf);
    if (!file->view.dwarf) {
        end(&file->view);
        return false;
    }
    file->lines = find_lines(dwarf_getelf(file->view.dwarf));
    if (elf_file_find(elf, ".gnu_debugaltlink", NULL) && !dwarf_getalt(file->view.dwarf))
        file->lack = "the debug information that dwz moved out of it was not found";
    char *package = format_text("%s.dwp", elf->path);
    file->has_package = access(package, F_OK) == 0;
    free(package);
    return true;
}

void dwarf_file_close(struct dwarf_file *file)
{
    for (size_t i = 0; i < file->moved_views.count; i++)
        end(&file->moved_views.items[i]);
    free(file->moved_views.items);
    end(&file->view);
}

static bool split_of(Dwarf_Die *skeleton, Dwarf_Die *split)
{
    return dwarf_cu_info(skeleton->cu, NULL, NULL, NULL, split, NULL, NULL, NULL) == 0 && split->cu;
}

/* Takes over `neighbour`. */
static Dwarf *view_beside(struct dwarf_file *file, char *neighbour)
{
    for (size_t i = 0; i < file->moved_views.count; i++)
        if (strcmp(file->moved_views.items[i].neighbour, neighbour) == 0) {
            free(neighbour);
            return file->moved_views.items[i].dwarf;
        }
    struct dwarf_view *view = LIST_APPEND(&file->moved_views);
    view->neighbour = neighbour;
    begin(view, file->elf);
    return view->dwarf;
}

static const char *text_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr(die, name, &attribute));
}

/* Supposes that the unit was compiled in `root`, followed by some tail of its recorded directory.
 */
static bool find_below(struct dwarf_file *file, const char *root, Dwarf_Die *skeleton,
                       Dwarf_Die *split)
{
    const char *name = text_of(skeleton, DW_AT_dwo_name);
    name = name ? name : text_of(skeleton, DW_AT_GNU_dwo_name);
    const char *tail = text_of(skeleton, DW_AT_comp_dir);
    if (!name || !tail)
        return false;
    while (starts_with(name, "./"))
        name += 2;
    for (;; tail = strchrnul(tail + 1, '/')) {
        char *path = format_text("%s/%s/%s", root, tail, name);
        struct stat status;
        bool is_there = stat(path, &status) == 0 && S_ISREG(status.st_mode);
        free(path);
        Dwarf *dwarf = is_there ? view_beside(file, format_text("%s/%s/%.*s", root, tail,
                                                                (int)strcspn(name, "/"), name))
                                : NULL;
        Dwarf_Die same;
        if (dwarf && dwarf_offdie(dwarf, dwarf_dieoffset(skeleton), &same) &&
            split_of(&same, split))
            return true;
        if (!*tail)
            return false;
    }
}

static bool find_moved(struct dwarf_file *file, Dwarf_Die *skeleton, Dwarf_Die *split)
{
    char *root = realpath(file->elf->path, NULL);
    bool found = false;
    for (char *slash; !found && root && (slash = strrchr(root, '/'));) {
        *slash = '\0';
        found = find_below(file, root, skeleton, split);
    }
    free(root);
    return found || find_below(file, ".", skeleton, split);
}

const char *dwarf_file_find_split(struct dwarf_file *file, Dwarf_Die *skeleton, Dwarf_Die *split)
{
    if (split_of(skeleton, split) || find_moved(file, skeleton, split))
        return NULL;
    if (file->has_package && !_ELFUTILS_PREREQ(0, 191))
        return "its debug information is in a .dwp file, which libdw reads only from version 0.191";
    return "a .dwo file with its debug information is missing, or is of another build";
}
