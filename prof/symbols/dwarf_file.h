/* Opens a file's DWARF so that libdw finds what belongs to it: .dwo and .dwp files, and the file
 * that dwz shares among programs. */
#ifndef PROF_SYMBOLS_DWARF_FILE_H
#define PROF_SYMBOLS_DWARF_FILE_H

#include "base/memory.h"
#include "symbols/elf_file.h"

#include <elfutils/libdw.h>

/* libdw seeks relative names only in the directory that it takes the file to be in. */
struct dwarf_view {
    Dwarf *dwarf;
    Elf *own_elf;    /* NULL if it is the elf_file's */
    char *neighbour; /* something in that directory; NULL for the true one */
};

struct dwarf_file {
    const struct elf_file *elf;
    struct dwarf_view view;
    LIST(struct dwarf_view) moved_views;
    struct cursor lines; /* .debug_line */
    const char *lack;    /* what is missing for all units, as a phrase about the binary, or NULL */
    bool has_package;    /* there is a .dwp beside it */
};

/* The ELF file must outlive the result. */
bool dwarf_file_open(struct dwarf_file *file, const struct elf_file *elf);
void dwarf_file_close(struct dwarf_file *file);

/* Finds the entry of a unit that was split off, also if the build has moved or its paths were
 * mapped. Gives NULL, or why it cannot, as a phrase about the binary. */
const char *dwarf_file_find_split(struct dwarf_file *file, Dwarf_Die *skeleton, Dwarf_Die *split);

#endif
