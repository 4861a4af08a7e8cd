/* Who called whom from where, and exactly how often, in whole processes.
 *
 * What is left of a function's count, from calls through pointers or from code that was not
 * instrumented, is a site whose caller is <indirect>. So the sites of a counted function add up to
 * its calls. A library's function can have sites, but its count is still unknown. */
#ifndef PROF_MODEL_CALL_SITES_H
#define PROF_MODEL_CALL_SITES_H

#include <stdbool.h>
#include <stdint.h>

struct profile;

struct call_site {
    uint32_t caller;
    uint32_t callee;
    const char *file; /* in the profile's pool; empty if unknown */
    uint32_t line;    /* 0 if unknown */
    bool incomplete;  /* there were calls besides `calls` */
    int64_t calls;
};

/* Adds to the entry of profile.call_sites that has the same ends, file and line. */
void profile_add_call_site(struct profile *profile, struct call_site site);

/* Whether all the inputs have call sites, and those of the base too. */
bool profile_has_call_sites(const struct profile *profile);

/* The first adds <indirect> if need be; the second gives 0 then. */
uint32_t profile_add_indirect_caller(struct profile *profile);
uint32_t profile_find_indirect_caller(const struct profile *profile);

#endif
