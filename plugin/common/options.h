/* The plugin's arguments, and which functions they select. */
#ifndef PROF_PLUGIN_OPTIONS_H
#define PROF_PLUGIN_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct prof_options;

enum prof_probing {
    PROF_PROBING_NONE,
    PROF_PROBING_CALLS,  /* machine probes only */
    PROF_PROBING_SOURCE, /* and events, for the functions that prof_options_probe_source selects */
};

/* The defaults. Like all of plugin/common, this ends the compiler if memory runs out. */
struct prof_options *prof_options_create(void);
void prof_options_destroy(struct prof_options *options);

/* Applies one argument: "probes=all", "prof-probes=all" or "--prof-probes=all". Returns null, or a
 * message for the user that lasts until the next call. */
const char *prof_options_apply(struct prof_options *options, const char *argument);

enum prof_probing prof_options_probing(const struct prof_options *options);

/* The prefixes of allocators, by an index from 0; null past the last. */
const char *prof_options_allocator_prefix(const struct prof_options *options, size_t index);

/* How globs see a function. */
struct prof_names {
    const char *linkage;
    const char *qualified;
    const char *file;
};

bool prof_options_exclude(const struct prof_options *options, const struct prof_names *names);
bool prof_options_probe_source(const struct prof_options *options, const struct prof_names *names);

#ifdef __cplusplus
}
#endif

#endif
