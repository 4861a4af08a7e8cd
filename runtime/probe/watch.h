/* Reports the arguments and result of functions that no hook can reach, such as a program's own
 * malloc. It needs the tree. Of nested watched calls, only the outermost is reported. */
#ifndef PROF_PROBE_WATCH_H
#define PROF_PROBE_WATCH_H

#include "probe/probe.h"

struct prof_image;

struct prof_watched_call {
    const struct prof_watcher *watcher;
    uint64_t arguments[3];
    uint64_t notes[3]; /* the watcher's */
};

/* The functions run inside probes, as those of struct prof_observer do. */
struct prof_watcher {
    /* The counter has just heard of the call, which has this slot. */
    void (*begin)(struct prof_watched_call *call, uintptr_t slot);
    /* The result is null if the call was not seen to return, as after a tail call. */
    void (*end)(const struct prof_watched_call *call, const uint64_t *result);
};

/* From a feature's module_added: asks for the watcher, or null, of each machine function. */
void prof_probe_watch(struct prof_image *image,
                      const struct prof_watcher *(*choose)(const struct prof_function *function));

#endif
