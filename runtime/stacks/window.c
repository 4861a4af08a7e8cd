/* Nothing tells a signal handler where its thread's stack lies. But the top is known, and all that
 * can be read from there down without a gap is the stack, since a guard or a hole lies below it. */
#include "stacks/window.h"

#include "arch/machine.h"
#include "arch/system.h"
#include "base/local.h"

#include <sys/auxv.h>

/* An address further below the known part is taken to belong to something else. */
enum { LONGEST_STRIDE = 16 << 20 };

static PROF_THREAD_LOCAL struct {
    uintptr_t low, high;
    uintptr_t hole; /* the highest page below that was found unreadable */
} own;

static uintptr_t page_of(uintptr_t address)
{
    return address & -(uintptr_t)PROF_PAGE_SIZE;
}

/* The kernel puts its random bytes at the top of the first stack, and glibc a thread's control
 * block at the top of each other. */
static void find_top(void)
{
    bool is_first = PROF_SYSTEM(gettid) == PROF_SYSTEM(getpid);
    uintptr_t top = is_first ? prof_auxiliary_value(AT_RANDOM) : (uintptr_t)prof_thread_pointer();
    own.low = page_of(top);
    own.high = page_of(top) + PROF_PAGE_SIZE;
}

bool prof_window_is_own_stack(uintptr_t address)
{
    if (!own.high)
        find_top();
    uintptr_t low = own.low;
    if (address >= low)
        return address < own.high;
    if (low - address > LONGEST_STRIDE || page_of(address) <= own.hole)
        return false;
    for (uintptr_t page = page_of(address); page < low; page += PROF_PAGE_SIZE) {
        if (!prof_is_readable(page)) {
            own.hole = page;
            return false;
        }
    }
    own.low = page_of(address);
    return true;
}

static bool move(struct prof_window *window, uintptr_t address)
{
    bool is_own = prof_window_is_own_stack(address);
    if (!is_own && !prof_is_readable(address))
        return false;
    window->low = is_own ? own.low : page_of(address);
    window->high = is_own ? own.high : page_of(address) + PROF_PAGE_SIZE;
    return true;
}

void prof_window_open(struct prof_window *window)
{
    *window = (struct prof_window){.low = own.low, .high = own.high, .move = move};
    if (window->low > window->high)
        window->low = window->high;
}
