#include "symbols/dwarf_file.h"

#include "base/memory.h"

#include <elfutils/version.h>
#include <fcntl.h>
#include <unistd.h>

/* libdw learns the file's directory from the descriptor, which must be open just then. A file in
 * memory has none. */
static void begin(struct dwarf_file *file, const struct elf_file *elf)
{
    int descriptor = open(elf->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        file->dwarf = dwarf_begin_elf(elf->elf, DWARF_C_READ, NULL);
        return;
    }
    file->own_elf = elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
    if (file->own_elf) {
        file->dwarf = dwarf_begin_elf(file->own_elf, DWARF_C_READ, NULL);
        elf_cntl(file->own_elf, ELF_C_FDDONE);
    }
    close(descriptor);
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
    *file = (struct dwarf_file){0};
    if (!elf_file_find(elf, ".debug_info", NULL) && !elf_file_find(elf, ".zdebug_info", NULL))
        return false;
    begin(file, elf);
    if (!file->dwarf) {
        elf_end(file->own_elf);
        return false;
    }
    file->lines = find_lines(dwarf_getelf(file->dwarf));
    if (elf_file_find(elf, ".gnu_debugaltlink", NULL) && !dwarf_getalt(file->dwarf))
        file->lack = "the debug information that dwz moved out of it was not found";
    char *package = format_text("%s.dwp", elf->path);
    file->has_package = access(package, F_OK) == 0;
    free(package);
    return true;
}

void dwarf_file_close(struct dwarf_file *file)
{
    dwarf_end(file->dwarf);
    elf_end(file->own_elf);
}

const char *dwarf_file_why_no_split(const struct dwarf_file *file)
{
    if (file->has_package && !_ELFUTILS_PREREQ(0, 191))
        return "its debug information is in a .dwp file, which libdw reads only from version 0.191";
    return "a .dwo file with its debug information is missing, or is of another build";
}
