/* Gathers a module's probes from the tables of both compilers. */
#ifndef PROF_PROBE_SITES_H
#define PROF_PROBE_SITES_H

#include "probe/patch.h"
#include "probe/probe.h"

/* A function with source events, and a machine function that holds a copy of it. */
struct prof_lodging {
    uint32_t guest, host;
};

/* What prof_image.probe points to. */
struct prof_sites {
    /* For each function of the module. These outlast it, and serve again if it is loaded again. */
    struct prof_probed *probed;

    bool gathered; /* or that was tried */
    bool reported; /* the user has heard of a failure */
    struct prof_patch *patches;
    size_t patch_count;
    struct prof_lodging *lodgings;
    size_t lodging_count;
    size_t mapped_size;
    size_t altered_count; /* entries that were not dormant, such as under a breakpoint */
};

/* Needs the lock. Returns null, or why it could not. */
const char *prof_sites_gather(const struct prof_image *image, struct prof_sites *sites);

/* For when the module is unloaded. */
void prof_sites_release(const struct prof_image *image, struct prof_sites *sites);

#endif
