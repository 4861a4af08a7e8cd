/* What is known of a process's heap as a whole. Its blocks are in the tree. */
#ifndef PROF_MODEL_HEAP_H
#define PROF_MODEL_HEAP_H

#include <stdbool.h>
#include <stdint.h>

struct profile;

/* All threads count here, whichever are selected. */
struct process_heap {
    int64_t sample_interval; /* in bytes; 0 if every block was recorded */
    int64_t growth;          /* of the process's private memory */
    int64_t peak_bytes;
    int64_t peak_allocations;
    /* What the C and C++ libraries keep for themselves, which does not count as live. */
    int64_t kept_bytes;
    int64_t kept_allocations;
};

/* A point on the chart of a heap over time. */
struct heap_size {
    uint32_t process; /* index in profile.processes */
    int64_t time;     /* since the process started */
    int64_t bytes;    /* live from then on */
    int64_t highest;  /* since the point before */
};

/* The sum over all processes, with the largest of their intervals. */
struct process_heap profile_heap(const struct profile *profile);

/* Whether every input with allocations has their peak and their temporary ones too. */
bool profile_has_peak(const struct profile *profile);

/* Whether the process grew by more than its recorded blocks can explain. */
bool heap_is_incomplete(const struct process_heap *heap);

#endif
