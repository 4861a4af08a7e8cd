/* What /proc tells of another thread, without waking it. Only for the watching thread, which has a
 * table of descriptors to itself. */
#ifndef PROF_WAIT_TASK_H
#define PROF_WAIT_TASK_H

#include "arch/context.h"

/* All zero at first. Files stay open where there is room: that is faster, and they remain readable
 * after the process has changed its user or its root. */
struct prof_task {
    int id;
    int files[2]; /* descriptors plus 1 */
};

struct prof_blocked_call {
    long number; /* negative if the thread is blocked outside any call, as by a page fault */
    uintptr_t arguments[PROF_SYSTEM_CALL_ARGUMENTS];
    uintptr_t stack, address;
};

struct prof_queueing {
    uint64_t time;  /* spent waiting for a processor, up to the start of the latest turn on one */
    uint64_t turns; /* so far */
};

enum prof_activity {
    PROF_RUNNING, /* or waiting for a processor */
    PROF_BLOCKED,
    PROF_HIDDEN,
};

/* Makes the record stand for another thread, or with 0 for none. */
void prof_task_choose(struct prof_task *task, int id);

/* Fills in the call if the thread is blocked. */
enum prof_activity prof_task_read_activity(struct prof_task *task, struct prof_blocked_call *call);
bool prof_task_read_queueing(struct prof_task *task, struct prof_queueing *queueing);

/* Not where the watching thread has had to share the program's table. */
void prof_tasks_keep_files(bool keep);

/* Copies memory that another thread may unmap meanwhile. Returns how many bytes could be read. */
size_t prof_copy_safely(void *copy, uintptr_t address, size_t size);

#endif
