/* What the tests of the runtime share. */
#ifndef SCENARIO_H
#define SCENARIO_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define UNCOUNTED __attribute__((no_instrument_function, unused))
#define APART __attribute__((noinline, unused))

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            dprintf(2, "line %d: %s (errno %d)\n", __LINE__, #condition, errno);                   \
            _exit(99);                                                                             \
        }                                                                                          \
    } while (0)

/* Whether the first argument names this scenario. */
#define SCENARIO(name) (argc > 1 && strcmp(argv[1], name) == 0)

UNCOUNTED static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Works, in the function where it stands, until the thread's CPU clock says so. A busy machine
 * therefore changes nothing. */
#define SPIN_UNTIL(time)                                                                           \
    for (double spin_end = (time); seconds_on(CLOCK_THREAD_CPUTIME_ID) < spin_end;)                \
        for (int spin = 0; spin < 50000; spin++)                                                   \
    __asm__ volatile("")

#define SPIN(seconds) SPIN_UNTIL(seconds_on(CLOCK_THREAD_CPUTIME_ID) + (seconds))

APART static void leaf(void)
{
    __asm__ volatile("");
}

UNCOUNTED static void call_leaf(long times)
{
    while (times--)
        leaf();
}

UNCOUNTED static pthread_t start_thread(void *(*routine)(void *), void *argument)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, routine, argument) == 0);
    return thread;
}

UNCOUNTED static void run_thread(void *(*routine)(void *), void *argument)
{
    REQUIRE(pthread_join(start_thread(routine, argument), NULL) == 0);
}

struct watch {
    clockid_t clock;
    double until;
    volatile int over;
};

UNCOUNTED static void *keep_watch(void *argument)
{
    struct watch *watch = (struct watch *)argument;
    struct timespec until = {.tv_sec = (time_t)watch->until};
    until.tv_nsec = (long)((watch->until - (double)until.tv_sec) * 1e9);
    REQUIRE(clock_nanosleep(watch->clock, TIMER_ABSTIME, &until, NULL) == 0);
    watch->over = 1;
    return NULL;
}

/* Timers of CPU time fire only at the scheduler's ticks, and on a busy machine a thread can run
 * between those for long. This works, in the function where it stands, until a tick has found the
 * time used up, so that the runtime's timer has seen that much too. It gives the time that it took.
 */
#define SPIN_TO_TICK(seconds)                                                                      \
    __extension__({                                                                                \
        double spin_start = seconds_on(CLOCK_THREAD_CPUTIME_ID);                                   \
        struct watch watch = {.until = spin_start + (seconds)};                                    \
        REQUIRE(pthread_getcpuclockid(pthread_self(), &watch.clock) == 0);                         \
        pthread_t watcher = start_thread(keep_watch, &watch);                                      \
        while (!watch.over)                                                                        \
            continue;                                                                              \
        pthread_join(watcher, NULL);                                                               \
        seconds_on(CLOCK_THREAD_CPUTIME_ID) - spin_start;                                          \
    })

UNCOUNTED static int wait_for(pid_t child)
{
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}

/* The number on a line of /proc/self/status. */
UNCOUNTED static long status_number(const char *label, int base)
{
    char text[4096] = "";
    int file = open("/proc/self/status", O_RDONLY);
    REQUIRE(read(file, text, sizeof text - 1) > 0 && strstr(text, label));
    close(file);
    return (long)strtoul(strstr(text, label) + strlen(label), NULL, base);
}

#endif
