/* The rows of a profile: source functions, marks, and stand-ins such as <kernel>. They are numbered
 * from 1, and matched by name, so that profiles of different builds can be summed and compared. */
#ifndef PROF_MODEL_FUNCTION_H
#define PROF_MODEL_FUNCTION_H

#include "model/weight.h"

struct profile;

/* Merged profiles store these values, so they must not change. */
enum function_flag {
    FUNCTION_STATIC = 1,
    FUNCTION_MARK = 2,
    FUNCTION_STAND_IN = 4, /* such as <kernel> or <libc.so.6> */
    FUNCTION_COUNTED = 8,  /* `calls` is known */
    FUNCTION_LOCAL = 16,   /* only -g is sure to give it a row */
    FUNCTION_HAS_ADDRESS = 32,
    FUNCTION_INLINED = 64,        /* the binary has no machine function for it */
    FUNCTION_IN_TREE = 128,       /* set when a report of the tree is built */
    FUNCTION_NAMELESS_CODE = 256, /* a stand-in such as <libc.so.6> or <plt> */
    FUNCTION_INCOMPLETE = 1024,   /* there were calls besides `calls` */
    FUNCTION_LOCK = 4096,         /* a stand-in that is no code at all; see model/locks.h */
    FUNCTION_GROUP = 1 << 16, /* stands for several functions in a report; see analysis/group.h */
};

/* Who gets the time of a FUNCTION_LOCAL in the flat profile. */
enum flat_rule {
    RULE_CALLER,    /* the closest instrumented global function that called it, if any did */
    RULE_SELF,      /* -g: the function itself, as in every other view */
    RULE_NEIGHBOUR, /* -l: the global function before it in memory */
    RULE_COUNT,
};

/* The row that gets some time, by each rule. */
struct rows {
    uint32_t by[RULE_COUNT];
};

/* Strings are never NULL, and belong to the profile's pool. */
struct function_key {
    const char *scope; /* as module.scope */
    const char *name;  /* the linkage name; "M.name" for a mark */
    const char *file;  /* empty if unknown; it tells only statics and marks apart */
    uint32_t twin;     /* tells apart symbols that agree in all of the above */
    uint32_t flags;    /* of which STATIC, MARK and STAND_IN are compared */
};

/* See analysis/names.h. Each is NULL until it is asked for. */
struct function_names {
    const char *tidy;
    const char *unique;
    const char *brief;
};

struct function {
    struct function_key key;
    const char *const *aliases; /* ends with NULL; itself NULL if there are none */
    const char *demangled;      /* NULL until profile_demangled_name is asked */
    struct function_names names;
    uint32_t line;
    uint32_t module;
    uint32_t owner;       /* of a mark */
    uint32_t counterpart; /* in the base of a difference: its number in that difference */
    uint64_t address;     /* as in the module's file */
    int64_t calls;
    struct weight time[RULE_COUNT];
};

/* Whether it has any of the flags. */
static inline bool function_is(const struct function *function, uint32_t flags)
{
    return function->key.flags & flags;
}

/* Its own time, which is the same in every view. */
static inline struct weight function_self(const struct function *function)
{
    return function->time[RULE_SELF];
}

static inline struct rows rows_of_one(uint32_t function)
{
    return (struct rows){{function, function, function}};
}

/* 0 if there is none. */
uint32_t profile_find_function(const struct profile *profile, const struct function_key *key);

/* Finds or adds the function. Functions may move in memory, but keep their numbers. */
uint32_t profile_add_function(struct profile *profile, const struct function_key *key);

bool is_header(const char *file);

/* The key of a function that a plugin described; `flags` are prof_function_flag of abi/tables.h.
 * `module` may be 0. The strings are copied. */
struct function_key profile_source_key(struct profile *profile, uint32_t module, const char *name,
                                       const char *file, uint64_t flags);

/* Finds or adds a function that a plugin described. */
uint32_t profile_source_function(struct profile *profile, uint32_t module, const char *name,
                                 const char *file, uint64_t line, uint64_t flags);

/* Finds or adds the row "<name>". Among them:
 *   <truncated>  stands for the callers of a stack that could not be followed to its end
 *   <runnable>   its parent waited for a processor; all its time is waiting time
 *   <kernel>, <unsampled>, <lost>  CPU time for which there is no stack */
uint32_t profile_stand_in(struct profile *profile, const char *name);

/* The same for code whose functions are not known. */
uint32_t profile_nameless_code(struct profile *profile, const char *name);

/* Whether it is one that selection.by_thread puts on the first level of the tree. */
bool function_is_thread(const struct function *function);

/* The name as people know it. */
const char *profile_demangled_name(struct profile *profile, uint32_t function);

#endif
