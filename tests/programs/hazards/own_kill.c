// A process that sends SIGKILL to itself, its group or one of its threads has a profile.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --modes=flat,timer --calls 'leaf=13*10+2*5' ./plain ./profiled
#include "scenario.h"

#include <sys/syscall.h>

enum { WAYS = 13 };

static void end_by(int way)
{
    REQUIRE(setpgid(0, 0) == 0);
    call_leaf(10);
    if (way == 0)
        kill(getpid(), SIGKILL);
    if (way == 1)
        raise(SIGKILL);
    if (way == 2)
        killpg(getpgrp(), SIGKILL);
    if (way == 3)
        syscall(SYS_kill, 0, SIGKILL);
    if (way == 4)
        sigqueue(getpid(), SIGKILL, (union sigval){0});
    if (way == 5)
        pthread_kill(pthread_self(), SIGKILL);
    if (way == 6)
        pthread_sigqueue(pthread_self(), SIGKILL, (union sigval){0});
    if (way == 7)
        tgkill(getpid(), gettid(), SIGKILL);
    if (way == 8)
        kill(gettid(), SIGKILL);
    if (way == 9)
        syscall(SYS_tkill, gettid(), SIGKILL);
    if (way == 10)
        syscall(SYS_tgkill, getpid(), gettid(), SIGKILL);
    if (way == 11)
        syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, getpid(), 0), SIGKILL, NULL, 0);
    if (way == 12)
        gsignal(SIGKILL);
    _exit(1);
}

static void *end(void *way)
{
    end_by(*(int *)way);
    return NULL;
}

/* The profile goes on after another process has been killed. */
static void kill_other(int by_descriptor)
{
    pid_t child = fork();
    while (child == 0)
        pause();
    if (by_descriptor)
        syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, child, 0), SIGKILL, NULL, 0);
    else
        tgkill(child, child, SIGKILL);
    REQUIRE(wait_for(child) == SIGKILL);
    call_leaf(5);
}

int main(void)
{
    for (int way = 0; way < WAYS; way++) {
        pid_t child = fork();
        if (child == 0)
            run_thread(end, &way);
        REQUIRE(wait_for(child) == SIGKILL);
    }
    kill_other(0);
    kill_other(1);
    return 0;
}
