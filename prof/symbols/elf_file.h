/* An untrusted ELF file, and its separate debug file. Nothing here uses the network. */
#ifndef PROF_SYMBOLS_ELF_FILE_H
#define PROF_SYMBOLS_ELF_FILE_H

#include "base/cursor.h"
#include "base/message.h"

#include <gelf.h>

struct elf_file {
    Elf *elf; /* NULL when closed */
    char *path;
    char *build_id; /* in hexadecimal; may be empty */
    uint64_t size;
    uint64_t modification_time; /* in nanoseconds since the epoch */
};

struct section {
    uint64_t address;
    struct cursor bytes; /* empty if there is no such section */
};

bool elf_file_open(struct elf_file *file, const char *path, struct error *error);
/* The bytes must outlive the file. */
bool elf_file_open_memory(struct elf_file *file, char *bytes, size_t size, struct error *error);
void elf_file_close(struct elf_file *file);

/* Whether it is one of the distribution's separate debug files. */
bool elf_file_is_system_debug(const struct elf_file *file);

/* Looks by build id, then by debug link, as gdb does. `directory` may be NULL. */
bool elf_file_open_debug(struct elf_file *debug, const struct elf_file *file,
                         const char *directory);

/* The first section of this name after `previous`, which may be NULL. */
Elf_Scn *elf_file_find(const struct elf_file *file, const char *name, Elf_Scn *previous);
struct section elf_section_contents(Elf_Scn *section);

/* The file's bytes from an address to the end of its segment. */
struct cursor elf_file_bytes_at(const struct elf_file *file, uint64_t address);

#endif
