/* How to get from the frame at one address to its caller's: DWARF's call frame information, reduced
 * to the forms that compilers and hand-written assembly use. Async-signal-safe. */
#ifndef PROF_STACKS_RULE_H
#define PROF_STACKS_RULE_H

#include "arch/context.h"
#include "stacks/eh_frame.h"

enum prof_rule_kind {
    PROF_RULE_UNKNOWN,     /* the tables do not say, or not in a form that is understood */
    PROF_RULE_NOT_CODE,    /* nothing can be running at this address, or return to it */
    PROF_RULE_CALLED,      /* the only kind for which the other fields count */
    PROF_RULE_SIGNAL,      /* a signal's trampoline: the interrupted registers are on the stack */
    PROF_RULE_OUTERMOST,   /* the start of a thread */
    PROF_RULE_AFTER_FIBER, /* no call returns here: it is what a fiber goes on to when it ends */
};

/* Where the caller's value of a register is. */
enum prof_saved_way {
    PROF_SAVED_UNCHANGED,
    PROF_SAVED_NOWHERE,
    PROF_SAVED_IN_FRAME,    /* in memory, at `offset` from the frame's address */
    PROF_SAVED_BY_REGISTER, /* in memory, at `offset` from the register `base` */
    PROF_SAVED_IN_REGISTER, /* `base` */
};

struct prof_saved_register {
    uint8_t way;
    uint8_t base;
    int16_t offset;
};

/* The frame's address, DWARF's CFA, is `base` plus `offset`. If `indirect`, it is the word there
 * plus `addend`. */
struct prof_rule {
    uint8_t kind;
    uint8_t base;
    bool indirect;
    uint8_t addend;
    int32_t offset;
    uint64_t distance; /* of the address from the start of its function, or of that part of it */
    struct prof_saved_register saved[PROF_TRACKED_COUNT]; /* as in prof_tracked_registers */
};

/* For an instruction's address, or else a return address. */
void prof_rule_find(const struct prof_segments *segments, uintptr_t address, bool is_instruction,
                    struct prof_rule *rule);

#endif
