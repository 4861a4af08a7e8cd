/* Line tables and inlining, from DWARF. A unit or a function is parsed only when an address in it
 * is asked about. Strings live as long as the debug_info. */
#ifndef PROF_SYMBOLS_DEBUG_INFO_H
#define PROF_SYMBOLS_DEBUG_INFO_H

#include "symbols/elf_file.h"

#include <elfutils/libdw.h>

struct position {
    const char *file; /* NULL if unknown */
    uint32_t line;
};

/* One copy of an inlined function. */
struct inlined {
    Dwarf_Die die;
    uint32_t outer; /* index + 1 of the copy that it was inlined into, in the same walk */
};

/* Walks outwards from the innermost copy at an address. */
struct inline_walk {
    const struct inlined *copies;
    uint32_t current; /* index + 1; 0 when only the machine function is left */
};

struct debug_info;

/* NULL if the file has none that can be read. */
struct debug_info *debug_info_open(const struct elf_file *file);
void debug_info_close(struct debug_info *info);

/* Gives NULL, or why nothing is known of inlining at the address, as a phrase about the binary. */
const char *debug_info_inlines(struct debug_info *info, uint64_t address, struct inline_walk *walk);

struct position debug_info_position(struct debug_info *info, uint64_t address);

bool debug_info_same_unit(struct debug_info *info, uint64_t address, uint64_t other);

/* The directory that the code at an address was compiled in, or NULL. */
const char *debug_info_directory(struct debug_info *info, uint64_t address);

/* Either may be NULL: small line tables leave linkage names out. */
const char *inlined_name(const struct inlined *copy);
const char *inlined_linkage_name(const struct inlined *copy);

/* Whether the function is known to be visible in other units. */
bool inlined_is_external(const struct inlined *copy);
/* Such as an intrinsic, which debuggers take for part of the line that uses it. */
bool inlined_is_artificial(const struct inlined *copy);
/* GCC gives the call of a function's split-off part the position of the function's name. */
bool inlined_is_called_from_its_head(const struct inlined *copy);

struct position inlined_definition(const struct inlined *copy);
struct position inlined_call_site(const struct inlined *copy);

#endif
