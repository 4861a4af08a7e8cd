/* What the program headers of a loaded ELF object say about it. Async-signal-safe. */
#ifndef PROF_BASE_OBJECT_H
#define PROF_BASE_OBJECT_H

#include <elf.h>
#include <stddef.h>
#include <stdint.h>

enum { PROF_BUILD_ID_LIMIT = 64 };

struct prof_object {
    const char *name; /* the dynamic linker's; empty for the program */
    uintptr_t bias;
    const Elf64_Phdr *headers;
    size_t header_count;

    /* Set by prof_object_examine. */
    uintptr_t start, end;
    const unsigned char *build_id;
    size_t build_id_size;
    uint32_t foreign_version; /* of code instrumented for another ABI, or 0 */
};

void prof_object_examine(struct prof_object *object);

#endif
