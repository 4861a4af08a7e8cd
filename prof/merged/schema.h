/* The records of a merged profile, in the container of abi/container.h. Each kind is one of the
 * model's structures; schema.c lists its fields in the order in which they are stored. */
#ifndef PROF_MERGED_SCHEMA_H
#define PROF_MERGED_SCHEMA_H

#include "model/profile.h"

/* In the order of the file; a chunk's type is PROF_CHUNK_FIRST_MERGED + its kind. Modules,
 * functions and nodes are numbered from 1 in their order, and processes from 0. */
enum record_kind {
    RECORD_TOTALS,
    RECORD_PROCESS,
    RECORD_THREAD,
    RECORD_MODULE,
    RECORD_FUNCTION,
    RECORD_ALIAS,
    RECORD_NODE,
    RECORD_ALLOCATION,
    RECORD_SAMPLE,
    RECORD_LOSS,
    RECORD_CALL_SITE,
    RECORD_LINE,
    RECORD_HEAP_SIZE,
    RECORD_LOCK_NODE,
    RECORD_KIND_COUNT,
};

struct totals {
    uint64_t recorded;
    int64_t displaced_time;
    bool has_caller_rule; /* version 1 has no times by RULE_CALLER */
};

struct alias {
    uint32_t function;
    const char *name;
};

/* Version 1 has no lines, but gives each sample its own. */
struct stored_sample {
    struct sample sample;
    const char *file;
    uint32_t line;
    int64_t count;
};

/* Room for a record of any kind. */
union merged_record {
    struct totals totals;
    struct process process;
    struct thread thread;
    struct module module;
    struct function function;
    struct alias alias;
    struct node node;
    struct allocation allocation;
    struct stored_sample sample;
    struct loss loss;
    struct call_site call_site;
    struct source_line line;
    struct heap_size heap_size;
};

struct field {
    size_t offset;
    size_t size; /* 0 ends a list */
    bool is_text;
};

extern const struct field *const record_fields[RECORD_KIND_COUNT];

#endif
