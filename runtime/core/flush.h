/* flush=SECONDS. It takes a thread, since a timer's signal would interrupt a program that waits. */
#ifndef PROF_CORE_FLUSH_H
#define PROF_CORE_FLUSH_H

/* Both do nothing without the option. Call them without the lock. */
void prof_flush_start(void);
void prof_flush_stop(void);

#endif
