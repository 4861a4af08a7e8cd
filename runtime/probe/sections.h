/* Finds the tables of sites, which only a module's section headers locate. */
#ifndef PROF_PROBE_SECTIONS_H
#define PROF_PROBE_SECTIONS_H

#include "core/image.h"

enum prof_section {
    PROF_SECTION_SITES,
    PROF_SECTION_LLVM_ENTRIES,
    PROF_SECTION_LLVM_EXITS,
    PROF_SECTION_KINDS,
};

/* A linker may leave several sections of one name. */
enum { PROF_SECTION_PART_LIMIT = 8 };

struct prof_section_parts {
    struct {
        const unsigned char *start; /* in the loaded module */
        size_t size;
    } parts[PROF_SECTION_PART_LIMIT];
    size_t count;
    size_t size; /* of all parts */
};

/* Fills in one list for each enum prof_section. Returns null, or why it could not. */
const char *prof_sections_find(const struct prof_image *image, struct prof_section_parts *sections);

/* As that, given the bytes of the file. */
const char *prof_sections_parse(const struct prof_image *image, const unsigned char *file,
                                size_t size, struct prof_section_parts *sections);

/* The loaded segment that has these PF_ flags and holds all the bytes, or null. */
const Elf64_Phdr *prof_segment_holding(const struct prof_image *image, uintptr_t address,
                                       size_t size, unsigned flags);

#endif
