#include "base/lock.h"

#include "arch/calls.h"
#include "arch/system.h"
#include "base/local.h"

#include <linux/futex.h>
#include <signal.h>
#include <stdatomic.h>

enum { FREE, HELD, CONTENDED };

static _Atomic uint32_t state;
static uint64_t holder_mask;

static _Alignas(16) char spare_stack[PROF_SPARE_STACK_SIZE];
static bool spare_stack_in_use;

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
        while (atomic_exchange(&state, CONTENDED) != FREE)
            PROF_SYSTEM(futex, &state, FUTEX_WAIT_PRIVATE, CONTENDED);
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
