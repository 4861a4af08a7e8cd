/* flush=SECONDS. It takes a thread, since a timer's signal would interrupt a program that waits. */
#ifndef PROF_LIFE_FLUSH_H
#define PROF_LIFE_FLUSH_H

#include <stdbool.h>

/* Call both without the lock. A thread with descriptors of its own could not reach a held file, so
 * it is stopped before there is one. The first returns whether it was. */
bool prof_flush_stop_if_apart(void);
void prof_flush_start(void);

#endif
