/* Finds a function's entry in the .eh_frame of a loaded object. Whatever the tables hold, nothing
 * outside the object's readable segments is touched. Async-signal-safe. */
#ifndef PROF_STACKS_EH_FRAME_H
#define PROF_STACKS_EH_FRAME_H

#include "stacks/bytes.h"

#include <elf.h>

struct prof_segments {
    const Elf64_Phdr *headers;
    size_t count;
    uintptr_t bias;
};

/* The loaded segment that holds an address and has all these PF_ flags; spoiled if there is none.
 */
struct prof_bytes prof_segment_at(const struct prof_segments *segments, uintptr_t address,
                                  unsigned flags);

/* An FDE, with what its CIE adds. */
struct prof_unwind_entry {
    uintptr_t start, end; /* of the code */
    struct prof_bytes common_program, own_program;
    uint64_t code_unit;
    int64_t data_unit;
    uint64_t return_column;
    bool is_signal_trampoline;
};

bool prof_unwind_entry_find(const struct prof_segments *segments, uintptr_t address,
                            struct prof_unwind_entry *entry);

#endif
