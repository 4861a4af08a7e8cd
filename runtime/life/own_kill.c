#include "life/own_kill.h"

#include "arch/system.h"
#include "base/text.h"
#include "core/process.h"
#include "life/hooks.h"
#include "life/save.h"

#include <fcntl.h>
#include <pthread.h>

static bool is_own_thread(pid_t thread)
{
    return thread == prof_process.id || PROF_SYSTEM(tgkill, prof_process.id, thread, 0) == 0;
}

static bool is_own_group(pid_t target)
{
    return target == 0 || (target < -1 && target == -PROF_SYSTEM(getpgid, 0));
}

static bool is_own_descriptor(int descriptor)
{
    char text[256];
    char line[32];
    prof_format(text, sizeof text, "/proc/thread-self/fdinfo/%d", descriptor);
    long file = PROF_SYSTEM(openat, AT_FDCWD, text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    long size = PROF_SYSTEM(read, file, text, sizeof text);
    PROF_SYSTEM(close, file);
    size_t length = prof_format(line, sizeof line, "\nPid:\t%d\n", prof_process.id);
    for (long offset = 0; offset + (long)length <= size; offset++)
        if (prof_equal_bytes(text + offset, line, length))
            return true;
    return false;
}

static bool kills_process(long number, int first, int second, int third)
{
    switch (number) {
    case SYS_kill:
        return second == SIGKILL && (is_own_group(first) || is_own_thread(first));
    case SYS_tkill:
    case SYS_rt_sigqueueinfo:
        return second == SIGKILL && is_own_thread(first);
    case SYS_tgkill:
    case SYS_rt_tgsigqueueinfo:
        return third == SIGKILL && first == prof_process.id && is_own_thread(second);
    default:
        return number == SYS_pidfd_send_signal && second == SIGKILL && is_own_descriptor(first);
    }
}

/* SIGKILL does nothing to the first process of a container, if it comes from within. */
void prof_expect_kill(long number, long first, long second, long third)
{
    if (prof_process.id != 1 && kills_process(number, (int)first, (int)second, (int)third))
        prof_finish_at_kill();
}

/* A thread that has ended has no clock, and gets no signal. */
static long process_of(long thread, long signal)
{
    clockid_t clock = 0;
    return (int)signal == SIGKILL && pthread_getcpuclockid((pthread_t)thread, &clock) == 0
               ? prof_process.id
               : -1;
}

typedef int sender(long first, long second, long third, long fourth);

/* Each is given with the system call that it amounts to. Its arguments are integers or pointers. */
#define SENDING_HOOK(function, ...)                                                                \
    static int replace_##function(long first, long second, long third, long fourth)                \
    {                                                                                              \
        prof_expect_kill(__VA_ARGS__);                                                             \
        return ((sender *)prof_hook_##function.original)(first, second, third, fourth);            \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

SENDING_HOOK(kill, SYS_kill, first, second, 0);
SENDING_HOOK(killpg, SYS_kill, (int)first < 0 ? -1 : -(int)first, second, 0);
SENDING_HOOK(raise, SYS_kill, 0, first, 0);
SENDING_HOOK(gsignal, SYS_kill, 0, first, 0);
SENDING_HOOK(sigqueue, SYS_rt_sigqueueinfo, first, second, 0);
SENDING_HOOK(tgkill, SYS_tgkill, first, second, third);
SENDING_HOOK(pidfd_send_signal, SYS_pidfd_send_signal, first, second, 0);
SENDING_HOOK(pthread_kill, SYS_kill, process_of(first, second), second, 0);
SENDING_HOOK(pthread_sigqueue, SYS_kill, process_of(first, second), second, 0);
