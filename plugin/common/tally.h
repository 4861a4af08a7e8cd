/* Names what counters add up to: see struct prof_term. */
#ifndef PROF_PLUGIN_TALLY_H
#define PROF_PLUGIN_TALLY_H

#include <stdbool.h>
#include <stddef.h>

/* Equal numbers are the same tally of one unit. */
typedef size_t prof_tally;

enum prof_tally_kind { PROF_TALLY_FUNCTION, PROF_TALLY_CALL_SITE, PROF_TALLY_BLOCK };

enum { PROF_TALLY_PENDING = 4, PROF_TALLY_STEP = 8 };

/* `number` is that of the function, call site or block in its unit. */
static inline prof_tally prof_tally_of(enum prof_tally_kind kind, size_t number)
{
    return number * PROF_TALLY_STEP + kind;
}

/* The tally of the loops under way that will add to this one when they end. */
static inline prof_tally prof_tally_pending(prof_tally tally)
{
    return tally | PROF_TALLY_PENDING;
}

#endif
