/* The changes of code that turn a probe on or off.
 *
 * Each step changes either one byte, or bytes that have no effect yet. If all processors see one
 * step before the next begins, threads may be running the code, and there is no trap to handle. */
#ifndef PROF_ARCH_PROBE_EDITS_H
#define PROF_ARCH_PROBE_EDITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum prof_patch_form {
    PROF_PATCH_ENTRY,  /* a no-op that becomes a call after all the others, and can be turned off */
    PROF_PATCH_CALL,   /* a no-op that becomes a call */
    PROF_PATCH_RETURN, /* a ret that becomes a jump */
    PROF_PATCH_SLED,   /* LLVM's jump over nine bytes, which come to hold a call */
};

enum { PROF_SLED_SIZE = 11, PROF_PATCH_STEP_COUNT = 4 };

struct prof_edit {
    size_t offset, size; /* the size is 0 if the step changes nothing */
    unsigned char bytes[PROF_SLED_SIZE];
};

/* Whether the code is what a dormant probe of that form has. */
bool prof_patch_is_dormant(const unsigned char *code, enum prof_patch_form form);

bool prof_patch_reaches(const unsigned char *code, enum prof_patch_form form,
                        uintptr_t destination);

/* One step towards a probe that leads to the destination, or that is off if that is 0. */
struct prof_edit prof_patch_edit(const unsigned char *code, enum prof_patch_form form,
                                 uintptr_t destination, unsigned step);

#endif
