/* The process's memory as the kernel lists it, and how much of each piece a core file needs.
 * Async-signal-safe, on a large stack. */
#ifndef PROF_TRACE_DUMPS_MAPPINGS_H
#define PROF_TRACE_DUMPS_MAPPINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROF_MAPPING_LIMIT = 65000, PROF_MAPPING_NAMES_SIZE = 4 << 20 };

struct prof_mapping {
    uint64_t start, end;
    uint64_t file_offset;
    uint64_t saved_size; /* from its start */
    uint32_t flags;      /* PF_R, PF_W and PF_X */
    bool is_named;       /* it has an entry in `names` */
    bool is_anonymous;   /* and private, so that pages that are absent hold zeros */
};

struct prof_mappings {
    size_t count, named_count, names_size;
    struct prof_mapping items[PROF_MAPPING_LIMIT];
    char names[PROF_MAPPING_NAMES_SIZE]; /* paths, each ending with a null byte */
};

/* `mappings` must be zeroed. Returns 0 or a negated errno. */
int prof_mappings_read(struct prof_mappings *mappings);

/* Reads a hexadecimal number, with or without 0x, and steps over the character after it. */
uint64_t prof_scan_hexadecimal(const char **cursor);

#endif
