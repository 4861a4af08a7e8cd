/* Where calls and jumps lead, by a binary's own code. This is all that the reader knows of the
 * instruction set. */
#ifndef PROF_SYMBOLS_BRANCHES_H
#define PROF_SYMBOLS_BRANCHES_H

#include "symbols/binary.h"

/* At most one of the two targets is set; neither is for a branch through a pointer. */
struct branch {
    uint64_t address;
    uint32_t routine;   /* which starts at the target */
    const char *symbol; /* that the dynamic linker looks up, in the binary's pool */
};

typedef LIST(struct branch) branch_list;

struct branch branch_of_call(struct binary *binary, uint64_t return_address);
struct branch branch_of_jump(struct binary *binary, uint64_t address);

/* Adds the routine's jumps to the starts of others. Instructions are not told apart, so one in a
 * few thousand routines gets a jump that it does not have. */
void find_tail_jumps(struct binary *binary, uint32_t routine, branch_list *jumps);

/* Whether a signal handler would return to this address. */
bool returns_from_signal(const struct binary *binary, uint64_t address);

#endif
