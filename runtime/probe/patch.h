/* Turns probes on and off while other threads may be running them.
 *
 * Each step changes either one byte, or bytes that have no effect yet, and all processors see one
 * step before the next begins. So there is no trap to handle and no thread to stop. */
#ifndef PROF_PROBE_PATCH_H
#define PROF_PROBE_PATCH_H

#include "core/image.h"
#include "probe/frame.h"

enum prof_patch_form {
    PROF_PATCH_ENTRY,  /* a no-op that becomes a call, after all the others */
    PROF_PATCH_CALL,   /* a no-op that becomes a call */
    PROF_PATCH_RETURN, /* a ret that becomes a jump */
    PROF_PATCH_SLED,   /* LLVM's jump over nine bytes, which come to hold a call */
};

/* What a probe calls. It is also the number of the relay that leads there. */
enum prof_patch_target {
    PROF_TARGET_ENTRY,
    PROF_TARGET_RETURN,
    PROF_TARGET_LEAVE,
    PROF_TARGET_TAIL,
    PROF_TARGET_NEAR_TAIL,
    PROF_TARGET_SHORT_TAIL,
    PROF_TARGET_SIMPLE_TAIL,
    PROF_TARGET_RESUME,
    /* These may change %r10 and %r11. */
    PROF_TARGET_LEAN_RETURN,
    PROF_TARGET_LEAN_ENTRY,
    PROF_TARGET_COUNT,
};
_Static_assert((int)PROF_TARGET_COUNT <= (int)PROF_RELAY_COUNT, "each target needs a relay");

enum { PROF_SLED_SIZE = 11 };

struct prof_patch {
    unsigned char *code;
    uint32_t function; /* the index of the machine function that holds it */
    uint8_t form;
    uint8_t target;
    bool wanted;
    bool on;
};

/* Whether the code is what a dormant probe of that form has. */
bool prof_patch_is_dormant(const unsigned char *code, enum prof_patch_form form);

/* Turns on the wanted probes, and turns off the entries that are not wanted. The others stay on,
 * for calls that are under way. The targets must always be the same. Needs the lock. Returns 0 or a
 * negated errno. */
int prof_patch_apply(const struct prof_image *image, struct prof_patch *patches, size_t count,
                     const prof_code *targets);

#endif
