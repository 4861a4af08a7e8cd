/* Opens a file's DWARF so that libdw finds what lies beside it: .dwo and .dwp files, and the file
 * that dwz shares among programs. */
#ifndef PROF_SYMBOLS_DWARF_FILE_H
#define PROF_SYMBOLS_DWARF_FILE_H

#include "symbols/elf_file.h"

#include <elfutils/libdw.h>

struct dwarf_file {
    Dwarf *dwarf;
    Elf *own_elf;        /* NULL if it is the elf_file's */
    struct cursor lines; /* .debug_line */
    const char *lack;    /* what is missing for all units, as a phrase about the binary, or NULL */
    bool has_package;    /* there is a .dwp beside it */
};

/* The ELF file, which may be closed, must outlive the result. */
bool dwarf_file_open(struct dwarf_file *file, const struct elf_file *elf);
void dwarf_file_close(struct dwarf_file *file);

/* Why a unit that was split off could not be found, as a phrase about the binary. */
const char *dwarf_file_why_no_split(const struct dwarf_file *file);

#endif
