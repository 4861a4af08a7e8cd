/* What the readers of a profile's records share: the state that translates the file's numbers to
 * the model's, and the fields that several records have. */
#ifndef PROF_READ_READING_H
#define PROF_READ_READING_H

#include "base/cursor.h"
#include "read/load.h"

/* The longest name, path or type that a profile may hold. */
enum { STRING_SIZE_LIMIT = 1 << 20 };

struct numbered_frame {
    uint64_t number; /* in the file */
    uint32_t frame;  /* in the stacks */
};

/* What a process says of one function's calls. */
struct account {
    uint32_t function;
    int64_t unexplained; /* its count, less that of its call sites */
};

/* How many of a process's calls between two functions its paths lack. */
struct shortfall {
    uint32_t caller, callee;
    int64_t calls;
};

struct futex_wait {
    uint32_t module;
    uint64_t address;
    uint32_t frame;
    uint32_t node; /* for read/futexes.c */
    int64_t time;
    bool holds;
    bool selected;
};

struct reading {
    struct loader *loader;
    struct profile *profile;
    struct stacks *stacks; /* NULL until the process is described */
    const char *path;
    bool has_data;
    struct map modules;   /* number -> module */
    struct map scopes;    /* file name -> the first module that has it */
    struct map functions; /* module number, index -> function */
    struct map owners;    /* module number, index of a mark -> its owner's index + 1 */
    struct map threads;   /* number -> index + 1 in profile.threads */
    LIST(struct numbered_frame) frames;
    LIST(struct futex_wait) futex_waits;

    /* See call_sites.h. */
    LIST(struct call_site) call_sites;
    LIST(struct account) accounts;
    struct map accounts_by_function; /* function, 0 -> index + 1 */
    struct map globals;              /* name, module -> a function that the file lists */
    struct map callees;              /* name, module -> what a call from there reaches */

    /* See shortfalls.h. */
    LIST(struct shortfall) shortfalls;
    struct map shortfalls_by_call; /* caller, callee -> index + 1 */

    /* Only for version 1. */
    int64_t unsampled_time; /* in user mode, by the runtime's own account */
    LIST(uint32_t) nodes;   /* node + 1, by number - 1, while the numbers have no gaps */
    struct map other_nodes; /* number -> node + 1 */
};

/* Where a record's thread is in the model. */
struct context {
    struct thread *thread; /* NULL if the record names none */
    bool selected;         /* if not, leave the record out */
    uint32_t root;         /* the parent of its outermost calls */
};

typedef bool record_reader(struct reading *reading, struct cursor *record, struct error *error);

/* A count, a time or a size. No run comes near 2^63 of any. */
int64_t field_amount(struct cursor *record);
/* In the profile's pool. */
const char *field_text(struct reading *reading, struct cursor *record);
struct heap_use field_heap_use(struct cursor *record);

/* Call it after the last field, before any is used. */
bool well_formed(const struct cursor *record, struct error *error);

/* Number 0 gives 0, or no thread. These fail if nothing has the number. */
bool find_module(const struct reading *reading, uint64_t number, uint32_t *module,
                 struct error *error);
bool find_context(const struct reading *reading, uint64_t thread, struct context *context,
                  struct error *error);
bool find_frame(const struct reading *reading, uint64_t number, uint32_t *frame,
                struct error *error);

/* A function or a mark, whose owner it sets; 0 if the file has none such. */
uint32_t find_function(const struct reading *reading, uint64_t module, uint64_t index);

/* Whether the process recorded any of these prof_recording flags. */
bool reading_has(const struct reading *reading, uint64_t recording);

void reading_free(struct reading *reading);

#endif
