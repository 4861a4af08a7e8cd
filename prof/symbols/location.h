/* An address, in the terms of the source. */
#ifndef PROF_SYMBOLS_LOCATION_H
#define PROF_SYMBOLS_LOCATION_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

/* Compilers make several machine functions of one in the source, and each may call those of a
 * later layer. Such a call is none of the source's. */
enum layer {
    LAYER_DELETING, /* the variant of a destructor that also frees the object */
    LAYER_COMPLETE, /* that of a constructor or destructor which sees to virtual bases */
    LAYER_BODY,
    LAYER_PART, /* what was split off so that the rest could be inlined */
};

/* One of the source's functions, and how far it has got. */
struct source_frame {
    uint32_t function;
    uint32_t module;
    const char *file; /* in the profile's pool; empty unless the profile is to have its lines */
    uint32_t line;    /* 0 if unknown */
    uint8_t layer;
    bool inlined;
};

/* Outermost first. */
typedef LIST(struct source_frame) frame_chain;

struct location {
    uint32_t module;
    uint32_t routine; /* in the module's binary; 0 if none */
    uint64_t address;
    frame_chain chain;      /* the machine function, then what was inlined there; never empty */
    uint32_t neighbour_row; /* the row by RULE_NEIGHBOUR */
    bool displaced;         /* that one only precedes the code in memory */
    bool probed;            /* the machine function makes its own node in a version 1 tree */
    bool inlining_known;    /* the chain lacks no function */
};

static inline uint32_t location_machine_function(const struct location *location)
{
    return location->chain.items[0].function;
}

#endif
