/* Turns probes on and off while other threads may be running them. */
#ifndef PROF_PROBE_PATCH_H
#define PROF_PROBE_PATCH_H

#include "arch/probe/edits.h"
#include "core/image.h"

/* What a probe calls. It is also the number of the relay that leads there. */
enum prof_patch_target {
    PROF_TARGET_ENTRY,
    PROF_TARGET_SOURCE,
    PROF_TARGET_RETURN,
    PROF_TARGET_LEAVE,
    PROF_TARGET_TAIL,
    PROF_TARGET_DIRECT_TAIL,
    PROF_TARGET_SIMPLE_TAIL,
    PROF_TARGET_RESUME,
    /* These may change the registers that a call through the PLT may. */
    PROF_TARGET_LEAN_RETURN,
    PROF_TARGET_LEAN_ENTRY,
    PROF_TARGET_COUNT,
};
_Static_assert((int)PROF_TARGET_COUNT <= (int)PROF_RELAY_COUNT, "each target needs a relay");

struct prof_patch {
    unsigned char *code;
    uint32_t function; /* the index of the machine function that holds it */
    uint8_t form;
    uint8_t target;
    bool wanted;
    bool on;
};

/* Turns on the wanted probes, and turns off the entries that are not wanted. The others stay on,
 * for calls that are under way. A probe that is on keeps its target. Needs the lock. Returns 0 or a
 * negated errno. */
int prof_patch_apply(const struct prof_image *image, struct prof_patch *patches, size_t count,
                     const prof_code *targets);

#endif
