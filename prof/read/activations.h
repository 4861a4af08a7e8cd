/* The stacks of one input, in functions of the source. An activation is a function together with
 * its callers, as a frame is in the machine's terms. They are numbered from 1, callers first, and
 * several may stand for one node of the tree. */
#ifndef PROF_READ_ACTIVATIONS_H
#define PROF_READ_ACTIVATIONS_H

#include "model/profile.h"
#include "read/prelude.h"
#include "symbols/location.h"

struct activation {
    uint32_t caller;   /* 0 for the first of a tree */
    uint32_t function; /* or a mark */
    uint32_t code;     /* the function itself, or the mark's owner */
    uint32_t module;   /* that holds the code */
    uint32_t global;   /* the closest instrumented global function, here or above; 0 if none */
    uint32_t row;      /* by RULE_CALLER */
    uint32_t line;     /* its node in activations.lines */
    uint8_t layer;     /* as in struct source_frame */
    uint8_t standing;  /* enum standing */
    bool inlined;
    bool continued; /* it is a part or variant that the function called, and so no call */
    bool truncated; /* it is, or is below, <truncated> */
    bool adrift;    /* the same, or <overflow> */
};

struct activations {
    struct profile *profile;
    LIST(struct activation) list; /* item 0 is all zeros */
    struct tree lines;            /* as line_totals.h wants it, if the profile is to have lines */
    uint32_t truncated;           /* the function <truncated>, once there is one */
    uint32_t overflow;            /* likewise */
};

void activations_init(struct activations *activations, struct profile *profile);
void activations_free(struct activations *activations);

static inline const struct activation *activation_at(const struct activations *activations,
                                                     uint32_t number)
{
    return &activations->list.items[number];
}

/* These give the new activation. `caller` may be 0. */
uint32_t activations_enter(struct activations *activations, uint32_t caller,
                           const struct source_frame *frame);
uint32_t activations_enter_mark(struct activations *activations, uint32_t owner, uint32_t mark);

#endif
