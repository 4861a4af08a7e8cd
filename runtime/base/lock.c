#include "base/lock.h"

#include "arch/calls.h"
#include "arch/system.h"
#include "base/local.h"
#include "base/write.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdatomic.h>

enum { FREE, HELD, CONTENDED };

static _Atomic uint32_t state;
static uint64_t holder_mask;

static _Alignas(16) char spare_stack[PROF_SPARE_STACK_SIZE];
static bool spare_stack_in_use;

/* Any other state has been written over, and is nobody's. */
static bool is_taken(uint32_t found)
{
    return found == HELD || found == CONTENDED;
}

static void wait_for_turn(void)
{
    enum { PAUSE = 100000000, IDLE_PAUSE_LIMIT = 20, PAUSE_LIMIT = 300 };
    unsigned idle = 0;
    for (unsigned pauses = 0; is_taken(atomic_exchange(&state, CONTENDED)); pauses++) {
        if (prof_local.crashing && (idle >= IDLE_PAUSE_LIMIT || pauses >= PAUSE_LIMIT))
            return;
        uint32_t progress = prof_write_progress();
        long result = PROF_SYSTEM(futex, &state, FUTEX_WAIT_PRIVATE, CONTENDED,
                                  &(struct timespec){.tv_nsec = PAUSE});
        idle = result == -ETIMEDOUT && progress == prof_write_progress() ? idle + 1 : 0;
    }
}

static bool acquire(bool waits)
{
    if (prof_local.lock_depth) {
        prof_local.lock_depth++;
        return true;
    }
    uint64_t mask = prof_change_mask(SIG_BLOCK, PROF_ALL_SIGNALS);
    uint32_t expected = FREE;
    if (!atomic_compare_exchange_strong(&state, &expected, HELD)) {
        if (!waits) {
            prof_change_mask(SIG_SETMASK, mask);
            return false;
        }
        wait_for_turn();
    }
    holder_mask = mask;
    prof_local.lock_depth = 1;
    prof_local.inside++;
    return true;
}

void prof_lock(void)
{
    acquire(true);
}

bool prof_try_lock(void)
{
    return acquire(false);
}

void prof_unlock(void)
{
    if (--prof_local.lock_depth)
        return;
    prof_local.inside--;
    uint64_t mask = holder_mask;
    if (atomic_exchange(&state, FREE) == CONTENDED)
        PROF_SYSTEM(futex, &state, FUTEX_WAKE_PRIVATE, 1);
    prof_change_mask(SIG_SETMASK, mask);
}

void prof_lock_fork_child(void)
{
    if (prof_local.lock_depth)
        return;
    state = FREE;
    spare_stack_in_use = false;
}

void prof_run_locked(void (*function)(void *), void *argument)
{
    prof_lock();
    if (spare_stack_in_use) {
        function(argument);
    } else {
        spare_stack_in_use = true;
        prof_call_on_stack(argument, function, spare_stack + sizeof spare_stack);
        spare_stack_in_use = false;
    }
    prof_unlock();
}
