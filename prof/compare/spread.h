/* How time and calls are spread over processes. It is gathered as each input is added to the sum,
 * so its memory does not grow with the product of processes and functions. */
#ifndef PROF_COMPARE_SPREAD_H
#define PROF_COMPARE_SPREAD_H

#include "output/output.h"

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

void range_add(struct range *range, int64_t value);

struct function_spread {
    struct range time;
    struct range calls;
};

/* Empty when zeroed. */
struct spread {
    LIST(struct function_spread) functions; /* by function */
    size_t process_count;
    bool blurred; /* an input held several processes, so `functions` means nothing */
};

/* As load_options.observe; the context is a struct spread. */
void spread_observe(const struct profile *profile, void *context);

/* Makes each figure its change from the base's. Both have observed their part of `profile`, which
 * is a difference. */
void spread_subtract(struct spread *spread, const struct spread *base,
                     const struct profile *profile);

/* The spread of whole processes; in a difference, its change. */
struct function_spread spread_of_totals(const struct profile *profile);

typedef LIST(struct process) process_list;

/* In a difference, each is less the base's process of its rank or, without ranks, of its place. The
 * caller frees the items. */
process_list processes_by_rank(const struct profile *profile);

/* The report is a flat one, and gives the functions and their order. */
void write_spread_text(const struct spread *spread, const struct report *report,
                       const struct output *output);
void write_spread_json(const struct spread *spread, const struct report *report,
                       const struct output *output);
void write_spread_csv(const struct spread *spread, const struct report *report,
                      const struct output *output);

#endif
