#include "core/slots.h"

#include "abi/module.h"
#include "base/local.h"

static PROF_THREAD_LOCAL intptr_t slots[PROF_SLOT_COUNT];
static bool taken[PROF_SLOT_COUNT];

static int64_t slot_at(size_t index)
{
    return (char *)&slots[index] - prof_thread_pointer();
}

int64_t prof_slot_take(void)
{
    for (size_t index = 0; index < PROF_SLOT_COUNT; index++) {
        if (!taken[index]) {
            taken[index] = true;
            return slot_at(index);
        }
    }
    return PROF_IDLE_COUNTER_SLOT;
}

void prof_slot_release(int64_t slot)
{
    if (slot != PROF_IDLE_COUNTER_SLOT)
        taken[(size_t)(slot - slot_at(0)) / sizeof *slots] = false;
}
