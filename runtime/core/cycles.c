#include "core/cycles.h"

#include "arch/machine.h"
#include "arch/system.h"
#include "core/process.h"

#include <sys/prctl.h>

enum { RATE_SHIFT = 32 };

static atomic_bool forbidden;

/* At the start or, once the counter is forbidden, when it was last read. */
static uint64_t known_cycles, known_time;
static uint64_t rate = UINT64_C(1) << RATE_SHIFT; /* cycles a nanosecond, shifted */

static uint64_t read_time(void)
{
    return prof_process.start_time + prof_process_age();
}

void prof_cycles_start(void)
{
    int mode = PR_TSC_ENABLE;
    PROF_SYSTEM(prctl, PR_GET_TSC, &mode);
    forbidden = mode == PR_TSC_SIGSEGV;
    known_time = read_time();
    known_cycles = forbidden ? 0 : prof_read_ticks();
}

void prof_cycles_give_up(void)
{
    if (forbidden)
        return;
    uint64_t time = read_time() - known_time;
    uint64_t cycles = prof_read_ticks() - known_cycles;
    known_time += time;
    known_cycles += cycles;
    for (; cycles >> RATE_SHIFT; cycles >>= 1)
        time >>= 1;
    rate = (cycles << RATE_SHIFT) / (time ? time : 1);
    forbidden = true;
}

bool prof_cycles_are_forbidden(void)
{
    return forbidden;
}

uint64_t prof_read_cycles(void)
{
    if (!forbidden)
        return prof_read_ticks();
    return known_cycles +
           (uint64_t)((unsigned __int128)(read_time() - known_time) * rate >> RATE_SHIFT);
}
