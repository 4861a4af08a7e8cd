/* Puts back the functions that a tail call took off the stack.
 *
 * A call instruction names the function that it entered. If the next frame is another's, the first
 * left by a jump, and the jumps in its code often lead to that frame by only one way. This needs no
 * debug information, and works in libraries too. */
#ifndef PROF_SYMBOLS_TAIL_CALLS_H
#define PROF_SYMBOLS_TAIL_CALLS_H

#include "symbols/images.h"

struct tail_calls;

/* What lay between a call and the function that is found below it. */
struct route {
    frame_chain chain; /* often empty */
    enum layer layer;  /* in which that function was entered */
};

struct departure {
    const struct location *location; /* of a jump, or of the last byte of a call */
    bool is_jump;
    /* The machine function that it led to, or 0 for an allocator, which has no frame. */
    uint32_t callee;
    uint32_t callee_module;
};

struct tail_calls *tail_calls_create(struct profile *profile, struct images *images);
void tail_calls_free(struct tail_calls *calls);

/* The route is valid until the next is asked for. */
const struct route *tail_calls_route(struct tail_calls *calls, struct departure departure);

#endif
