/* How time and calls are spread over processes. It is gathered as each input is added to the sum,
 * so its memory does not grow with the product of processes and functions. */
#ifndef PROF_MODEL_SPREAD_H
#define PROF_MODEL_SPREAD_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

struct profile;

/* Empty when zeroed. */
struct range {
    int64_t minimum;
    int64_t maximum;
    int64_t sum;
    size_t count;
    size_t greatest; /* which of the values was the maximum, from 0 */
    double mean;
    double imbalance; /* the maximum against the mean: 1 if the work is even */
};

struct function_spread {
    struct range time;
    struct range calls;
};

/* What one process has of one function. */
struct spread_part {
    uint32_t process; /* index in profile.processes */
    uint32_t function;
    int64_t time;
    int64_t calls;
};

/* Empty when zeroed. */
struct spread {
    LIST(struct spread_part) parts;         /* with selection.spread_parts */
    LIST(struct function_spread) functions; /* by function */
    size_t process_count;
    bool blurred; /* an input held several processes, so `functions` means nothing */
};

/* Takes what the profile gained since the last call as that of one more process. */
void spread_add_input(struct profile *profile);

/* Makes each figure of a difference's spread its change from the base's. */
void spread_subtract_base(struct profile *profile);

/* Makes it that of what each process gained since `earlier`. `processes` gives, for each process
 * there, its index in `profile`. The functions of `earlier` must have their counterparts. */
void spread_keep_interval(struct profile *profile, const struct profile *earlier,
                          const uint32_t *processes);

/* The spread of whole processes; in a difference, its change. */
struct function_spread spread_of_totals(const struct profile *profile);

#endif
