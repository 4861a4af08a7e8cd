/* PROFOPTS. */
#ifndef PROF_BASE_OPTIONS_H
#define PROF_BASE_OPTIONS_H

#include "abi/profile.h"

#include <stdbool.h>
#include <stddef.h>

struct prof_run_options {
    uint32_t rate;
    enum prof_clock clock;
    enum prof_engine engine; /* PROF_ENGINE_NONE: the best that works */
    bool tree;               /* also set by alloc */
    bool alloc;
    uint64_t heap_interval; /* in bytes, or 0 */
    bool paused;
    bool live;
    uint64_t flush_interval; /* in nanoseconds, or 0 */
    int snapshot_signal;     /* or 0 */
};

/* A mistake: the item, which points into the text, and what would be right. */
struct prof_option_error {
    const char *item;
    size_t item_length;
    const char *allowed;
};

/* The text may be null. After a mistake it returns false, and the options are the defaults. */
bool prof_run_options_parse(const char *text, struct prof_run_options *options,
                            struct prof_option_error *error);

#endif
