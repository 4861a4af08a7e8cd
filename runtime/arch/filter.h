/* The seccomp filters that the program has installed, which PROF_SYSTEM obeys in every thread. */
#ifndef PROF_ARCH_FILTER_H
#define PROF_ARCH_FILTER_H

#include <linux/filter.h>
#include <stdbool.h>

struct prof_filter {
    const struct prof_filter *earlier;
    unsigned length;
    struct sock_filter steps[];
};

/* The latest, or null. A filter must last, and never change. */
extern const struct prof_filter *_Atomic prof_filters __attribute__((visibility("hidden")));

/* Whether all of them let a call through; and whether they at worst make it fail.
 * Async-signal-safe. */
bool prof_filters_allow(long number, const long arguments[6]);
bool prof_filters_tolerate(long number, const long arguments[6]);

#endif
