/* Everything known about one run, or about the sum of several. Times are in nanoseconds. Strings
 * are never NULL, and belong to `strings`. */
#ifndef PROF_MODEL_PROFILE_H
#define PROF_MODEL_PROFILE_H

#include "abi/profile.h"
#include "base/map.h"
#include "base/pool.h"
#include "model/call_sites.h"
#include "model/function.h"
#include "model/heap.h"
#include "model/lines.h"
#include "model/spread.h"
#include "model/timeline.h"
#include "model/tree.h"

/* Beside prof_module_flag: the module came with its names, so its file is not needed. */
enum { MODULE_NAMED = 1 << 16 };

/* Beside prof_recording. Merged profiles store the values. */
enum {
    RECORDED_WAITS = 1 << 17, /* its elapsed time is split into CPU time and waiting */
};

/* One build of a program or library, however many processes loaded it. */
struct module {
    const char *path;
    const char *build_id; /* in hexadecimal; may be empty */
    const char *scope;    /* keeps modules' functions apart: its file name; empty for a program */
    uint32_t flags;       /* prof_module_flag */
    uint64_t low_address; /* as in the file */
    uint64_t end_address;
    uint64_t file_size;
    uint64_t file_time;
    size_t symbol_count;
};

/* One input. */
struct process {
    const char *source; /* the file that it was read from */
    const char *program;
    const char *host;
    const char *reason; /* why a trace was written; empty for a profile */
    uint64_t pid;
    uint64_t parent_pid;
    int64_t rank;   /* in an MPI job, else -1 */
    uint64_t start; /* since the epoch */
    int64_t duration;
    uint64_t ending; /* prof_ending */
    uint64_t signal;
    uint64_t snapshot;
    uint64_t recording; /* prof_recording flags */
    uint64_t clock;     /* prof_clock */
    uint64_t engine;    /* prof_engine */
    uint64_t rate;      /* as asked */
    uint64_t threads_seen;
    int64_t user_time;
    int64_t system_time;
    int64_t samples;
    int64_t sampled_time;
    int64_t time; /* its share of profile.total_time */
    int64_t calls;
    int64_t truncated_time; /* the part of sampled_time that is below <truncated> */
    struct process_heap heap;
};

struct thread {
    uint32_t process; /* index in profile.processes */
    uint64_t number;  /* within its process, from 1 */
    uint64_t id;      /* the kernel's */
    const char *name;
    uint64_t stands_for; /* how many threads share this record */
    int64_t cpu_time;
    int64_t time;  /* its share of profile.total_time */
    bool selected; /* if not, leave its data out */
    uint32_t root; /* the parent of its outermost calls */
};

/* The time at one address. */
struct sample {
    uint32_t module;   /* 0 if none */
    uint32_t function; /* its row under -g */
    uint64_t address;  /* as in the module's file */
    int64_t time;
};

struct loss {
    uint64_t kind; /* prof_loss */
    int64_t amount;
    const char *explanation;
};

/* What to take from the inputs. Zeroed, it is everything but the samples and lines. */
struct selection {
    const char *thread;  /* a number, a kernel id or a glob of names; NULL for all */
    bool by_thread;      /* the first level of the tree is the threads */
    enum time_part part; /* all times are of this part alone */
    bool samples;        /* fill profile.samples and profile.lines */
    bool shared_lines;   /* whose totals add up over the functions that have one line */
    bool no_tree;        /* only the flat profile is wanted, and no input has waits */
    bool timeline;       /* fill profile.timeline */
    bool spread;         /* fill profile.spread */
    bool spread_parts;   /* and its parts, for an interval */
};

struct profile {
    struct selection selection;
    struct pool strings;
    const char *empty;               /* the pool's "" */
    LIST(struct function) functions; /* item 0 is unused */
    LIST(struct module) modules;     /* item 0 is unused */
    LIST(struct process) processes;
    LIST(struct thread) threads;
    LIST(struct sample) samples;
    LIST(struct source_line) lines;
    LIST(struct call_site) call_sites;
    LIST(struct loss) losses;
    LIST(struct heap_size) heap_sizes; /* by process, then by time */
    struct tree tree;
    struct tree locks; /* see model/locks.h */
    struct timeline timeline;
    struct spread spread;
    uint64_t recorded; /* the prof_recording flags of all inputs together */
    int64_t total_time;
    int64_t displaced_time; /* what -l gives to the global function before a static one */
    int64_t interval; /* if set, all amounts are those of a part of the run that was this long */
    bool is_base;
    struct profile *base; /* if set, all amounts are differences from this profile */
    struct hash_index function_index;
    struct hash_index module_index;
    struct hash_index line_index;
    struct hash_index call_site_index;
    struct map sample_index;
    struct map loss_index;
};

/* `selection` may be NULL. */
void profile_init(struct profile *profile, const struct selection *selection);
void profile_free(struct profile *profile);

static inline struct function *profile_function(const struct profile *profile, uint32_t function)
{
    return &profile->functions.items[function];
}

static inline struct module *profile_module(const struct profile *profile, uint32_t module)
{
    return &profile->modules.items[module];
}

/* Whether profile.tree says who called whom. */
static inline bool profile_has_tree(const struct profile *profile)
{
    return profile->recorded & (PROF_RECORDED_STACKS | PROF_RECORDED_TREE);
}

/* What percentages of time refer to. */
static inline int64_t profile_whole_time(const struct profile *profile)
{
    return profile->base ? profile->base->total_time : profile->total_time;
}

/* Finds or adds the module, whose strings must be in the pool. */
uint32_t profile_add_module(struct profile *profile, const struct module *module);

/* Starts an input. What is added from here on belongs to it. */
struct process *profile_add_process(struct profile *profile, const char *source);
struct process *profile_current_process(const struct profile *profile);

/* The profile's process of which this one is an earlier snapshot; or NULL. */
const struct process *profile_continuation(const struct profile *profile,
                                           const struct process *earlier);

/* Gives the thread's index in profile.threads, with `selected` and `root` set. */
uint32_t profile_add_thread(struct profile *profile, uint64_t number, uint64_t id,
                            const char *name);

/* These add to the flat profile; the tree is filled separately. */
void profile_add_calls(struct profile *profile, uint32_t function, int64_t calls);
void profile_add_time(struct profile *profile, struct rows rows, struct weight time);

/* Finds or adds the entry of profile.samples. */
struct sample *profile_sample(struct profile *profile, uint32_t module, uint64_t address,
                              uint32_t function);

void profile_add_loss(struct profile *profile, uint64_t kind, int64_t amount,
                      const char *explanation);

/* The explanation with its amount. The caller frees it. */
char *loss_describe(const struct loss *loss);

#endif
