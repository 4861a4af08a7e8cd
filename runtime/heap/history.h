/* The heap's size over time, in a fixed number of periods that grow as the run does. */
#ifndef PROF_HEAP_HISTORY_H
#define PROF_HEAP_HISTORY_H

#include "base/writer.h"

#include <stdbool.h>

/* Starts afresh, while no thread notes a size. */
void prof_heap_history_start(void);

/* Returns false if another thread was noting one. */
bool prof_heap_history_note(int64_t size);

void prof_heap_history_write(struct prof_writer *writer, int64_t size);

#endif
