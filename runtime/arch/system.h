/* System calls made directly. Unlike libc's they keep errno, are no cancellation points, and cannot
 * be replaced by the program or a sanitizer. An error is a negated errno. */
#ifndef PROF_ARCH_SYSTEM_H
#define PROF_ARCH_SYSTEM_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>

long prof_system_call(long number, long first, long second, long third, long fourth, long fifth,
                      long sixth);

/* The same, but a call that the program has forbidden itself (arch/filter.h) fails with EPERM,
 * where the kernel might have killed the process. */
long prof_checked_call(long number, long first, long second, long third, long fourth, long fifth,
                       long sixth);
bool prof_system_is_filtered(void);

/* PROF_SYSTEM(write, descriptor, bytes, size) */
#define PROF_SYSTEM(...) PROF_SYSTEM_PADDED(prof_checked_call, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define PROF_SYSTEM_UNCHECKED(...)                                                                 \
    PROF_SYSTEM_PADDED(prof_system_call, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define PROF_SYSTEM_PADDED(function, name, a, b, c, d, e, f, ...)                                  \
    function(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

#define PROF_SECOND UINT64_C(1000000000)

/* A clock's time in nanoseconds, or 0. It is a real system call, so not for hot paths. */
uint64_t prof_read_clock(int clock);

/* A thread's CPU clocks: those that the scheduler advances by a whole period at each tick that
 * finds the thread running, and the exact one. */
enum prof_thread_clock { PROF_CHARGED_TIME = 0, PROF_CHARGED_USER_TIME = 1, PROF_EXACT_TIME = 2 };

/* The kernel's name for one of them. Thread 0 is the calling one. */
static inline int prof_thread_clock(int thread, enum prof_thread_clock clock)
{
    enum { OF_THREAD = 4 };
    return (int)(~(unsigned)thread << 3 | OF_THREAD | clock);
}

/* Whether the word at an address can be read right now, and whether it then has a value. */
bool prof_is_readable(uintptr_t address);
bool prof_word_is(uintptr_t address, uint32_t value);

/* getauxval, but it keeps errno. */
unsigned long prof_auxiliary_value(unsigned long type);

static inline struct timespec prof_timespec(uint64_t nanoseconds)
{
    return (struct timespec){(time_t)(nanoseconds / PROF_SECOND),
                             (long)(nanoseconds % PROF_SECOND)};
}

/* The kernel's struct sigevent. */
struct prof_timer_event {
    void *value;
    int signal;
    int method;
    int thread;
    int padding[11];
};

/* The kernel's signal sets. */
#define PROF_ALL_SIGNALS UINT64_MAX

static inline uint64_t prof_signal_bit(int signal)
{
    return UINT64_C(1) << (signal - 1);
}

/* libc hands the start of its much larger sigset_t to the kernel as it is. */
static inline uint64_t prof_signal_word(const sigset_t *signals)
{
    return *(const unsigned long *)signals;
}

static inline void prof_signal_set_word(sigset_t *signals, uint64_t word)
{
    *(unsigned long *)signals = word;
}

/* As sigprocmask; returns the earlier mask. */
uint64_t prof_change_mask(int how, uint64_t signals);

/* For a process that is ending, and once only: the function above no longer blocks these, whatever
 * is written over the runtime's memory. */
void prof_keep_signals_open(uint64_t signals);

/* Takes a pending, blocked signal away, if there is one. */
void prof_discard_signal(int signal);

/* Send a signal that was taken once more: to the calling thread, or to whichever of the thread and
 * the process it was meant for. */
void prof_send_to_self(const siginfo_t *information);
void prof_send_again(const siginfo_t *information);

#endif
