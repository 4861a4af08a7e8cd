/* The machine code that the plugins add, as templates of assembly. arch/PROCESSOR/snippets.c
 * defines them; this fills in their blanks.
 *
 * A blank is a name in angle brackets: <0> for an operand, <symbol> and <offset> for the snippet's
 * subject, <unique> for the end of a label, and those of snippets.c for what abi/module.h defines.
 */
#ifndef PROF_PLUGIN_SNIPPETS_H
#define PROF_PLUGIN_SNIPPETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each comment gives (inputs) -> result, all 64 bits wide. Any of them may change the flags. An
 * update of a counter must not lose a count to a signal handler that updates it too. */
enum prof_operation {
    /* Of the counter at <symbol> + <offset>, in each form of abi/tables.h. */
    PROF_INCREMENT_DIRECT,    /* () */
    PROF_ADD_DIRECT,          /* (amount) */
    PROF_INCREMENT_SHARED,    /* () */
    PROF_ADD_SHARED,          /* (amount) */
    PROF_INCREMENT_DISPLACED, /* (what PROF_FIND_COUNTERS gave) */
    PROF_ADD_DISPLACED,       /* (the same, amount) */

    /* (): subtracts 1 from a DIRECT counter, and calls PROF_ATTACH_SYMBOL if that borrows. The
     * first is for where nothing is kept below the stack pointer. */
    PROF_COUNT_DOWN_AT_ENTRY,
    PROF_COUNT_DOWN,

    /* () -> the thread's copy of the DISPLACED counters at <symbol>. The second first calls
     * PROF_ATTACH_SYMBOL if the thread has no copy. */
    PROF_FIND_COUNTERS,
    PROF_ATTACH_AND_FIND_COUNTERS,

    PROF_LOAD_ADDRESS, /* () -> <symbol> */
    PROF_TEST_EVENTS,  /* () -> a boolean: whether prof_module.events is set */

    /* Of a struct prof_marks. */
    PROF_OPEN_MARKS, /* (record, frame address): empties and seals it */
    PROF_SET_MARKS,  /* (record, value): stores its field at <offset> */

    /* Of the thread's word at prof_module.held_call_slot, which has the number of held calls in its
     * high half. Its low half tells whether the latest of them can still be under way. */
    PROF_HOLD_CALL,    /* () -> the word, or 0 if it is stale; and counts one more */
    PROF_RELEASE_CALL, /* (what that gave) */

    /* (): makes PROF_BAR_SYMBOL the personality routine of the function. It takes no room. */
    PROF_BAR_UNWINDING,

    PROF_OPERATION_COUNT,
};

enum { PROF_OPERAND_LIMIT = 2 };

/* Operands are numbered in this order, and given by their constraints. Unused ones are null. */
struct prof_snippet {
    const char *text;
    const char *result;
    const char *scratch;
    const char *inputs[PROF_OPERAND_LIMIT];
};

struct prof_target {
    struct prof_snippet snippets[PROF_OPERATION_COUNT];
    const char *stub;           /* of abi/module.h; <symbol> is the path of libprofrt.so */
    const char *forwarder;      /* for the function <symbol>, at <offset> in prof_module.api */
    const char *dormant_probe;  /* a directive for its bytes */
    const char *return_padding; /* the same, for the bytes that follow at PROF_SITE_RETURN */
    const char *thread_offset;  /* after a symbol, makes it its offset from the thread pointer */
};

extern const struct prof_target prof_target;

enum prof_notation {
    PROF_NOTATION_PLAIN, /* for the assembler: no operands, and labels are numbered here */
    PROF_NOTATION_GCC,   /* for an asm statement with operands */
    PROF_NOTATION_LLVM,
};

/* The caller frees the result. */
char *prof_snippet_text(enum prof_operation operation, enum prof_notation notation,
                        const char *symbol, size_t offset);

/* Returns the bit that stands for a function of PROF_API_FUNCTIONS, or 0 for any other name. */
uint64_t prof_stub_api_bit(const char *name);

/* Writes the stub, and a forwarder for each function whose bit is set. */
void prof_stub_write(FILE *out, const char *runtime_path, uint64_t api_bits);

#ifdef __cplusplus
}
#endif

#endif
