#include "arch/system.h"

#include "arch/machine.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* The kernel reads the word to compare it, and is asked to wake and move no waiter. */
static long compare_word(uintptr_t address, uint32_t value)
{
    prof_hush_valgrind(1);
    long result = PROF_SYSTEM(futex, address, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0, address, value);
    prof_hush_valgrind(-1);
    return result;
}

bool prof_is_readable(uintptr_t address)
{
    long result = compare_word(address, 0);
    return result >= 0 || result == -EAGAIN;
}

bool prof_word_is(uintptr_t address, uint32_t value)
{
    return compare_word(address, value) >= 0;
}

unsigned long prof_auxiliary_value(unsigned long type)
{
    int saved_errno = errno;
    unsigned long value = getauxval(type);
    errno = saved_errno;
    return value;
}

uint64_t prof_read_clock(int clock)
{
    struct timespec time = {0};
    PROF_SYSTEM(clock_gettime, clock, &time);
    return (uint64_t)time.tv_sec * PROF_SECOND + (uint64_t)time.tv_nsec;
}

static volatile struct {
    _Alignas(PROF_PAGE_SIZE) uint64_t signals;
} kept_open;

void prof_keep_signals_open(uint64_t signals)
{
    kept_open.signals = signals;
    PROF_SYSTEM(mprotect, &kept_open, sizeof kept_open, PROT_READ);
}

uint64_t prof_change_mask(int how, uint64_t signals)
{
    uint64_t earlier = 0;
    signals &= how == SIG_UNBLOCK ? PROF_ALL_SIGNALS : ~kept_open.signals;
    PROF_SYSTEM(rt_sigprocmask, how, &signals, &earlier, sizeof signals);
    return earlier;
}

void prof_discard_signal(int signal)
{
    uint64_t signals = prof_signal_bit(signal);
    struct timespec at_once = {0};
    PROF_SYSTEM(rt_sigtimedwait, &signals, NULL, &at_once, sizeof signals);
}

void prof_send_to_self(const siginfo_t *information)
{
    long process = PROF_SYSTEM(getpid);
    long thread = PROF_SYSTEM(gettid);
    if (PROF_SYSTEM(rt_tgsigqueueinfo, process, thread, information->si_signo, information) < 0)
        PROF_SYSTEM(tgkill, process, thread, information->si_signo);
}

void prof_send_again(const siginfo_t *information)
{
    if (information->si_code == SI_TKILL) {
        prof_send_to_self(information);
        return;
    }
    long process = PROF_SYSTEM(getpid);
    if (PROF_SYSTEM(rt_sigqueueinfo, process, information->si_signo, information) < 0)
        PROF_SYSTEM(kill, process, information->si_signo);
}
