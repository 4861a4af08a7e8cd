/* The words that prof_module.counter_slot names. Their number differs between the two libraries. */
#ifndef PROF_CORE_SLOTS_H
#define PROF_CORE_SLOTS_H

#include <stdint.h>

/* Both need the lock. With none left, the first returns PROF_IDLE_COUNTER_SLOT. */
int64_t prof_slot_take(void);
void prof_slot_release(int64_t slot);

#endif
