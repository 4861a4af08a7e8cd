// A handler that ends sigsuspend, ppoll or their kin has the mask of that call, as in a plain build.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --modes=flat,tree ./plain ./profiled
#include "scenario.h"

#include <poll.h>
#include <setjmp.h>
#include <sys/epoll.h>

static sigjmp_buf escape;

static void print_mask(int number)
{
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    printf(" %d:", number);
    for (int signal = 1; signal < 32; signal++)
        printf("%d", sigismember(&mask, signal));
}

static void leave(int number)
{
    siglongjmp(escape, number);
}

static void wait_by(int way, const sigset_t *mask)
{
    struct epoll_event event;
    int result = way == 0   ? sigsuspend(mask)
                 : way == 1 ? ppoll(NULL, 0, NULL, mask)
                 : way == 2 ? pselect(0, NULL, NULL, NULL, NULL, mask)
                            : epoll_pwait(epoll_create1(0), &event, 1, -1, mask);
    REQUIRE(result == -1 && errno == EINTR);
}

static void try(int number, int flags, const sigset_t *of_thread)
{
    sigset_t of_wait;
    sigemptyset(&of_wait);
    sigaddset(&of_wait, SIGHUP);
    sigprocmask(SIG_SETMASK, of_thread, NULL);
    for (int way = 0; way < 4; way++) {
        sigaction(number, &(struct sigaction){.sa_handler = print_mask, .sa_flags = flags}, NULL);
        kill(getpid(), number);
        wait_by(way, &of_wait);
        print_mask(0);
        printf("\n");
    }
}

int main(void)
{
    sigset_t some;
    sigset_t all;
    sigfillset(&all);
    sigemptyset(&some);
    sigaddset(&some, SIGUSR1);
    sigaddset(&some, SIGUSR2);
    try(SIGUSR1, SA_ONSTACK, &some);
    try(SIGUSR1, SA_RESETHAND, &all);
    try(SIGURG, 0, &all);
    try(SIGBUS, 0, &all);

    /* A wait that was left by a jump is over. */
    signal(SIGUSR1, leave);
    raise(SIGUSR1);
    sigdelset(&all, SIGUSR1);
    if (!sigsetjmp(escape, 0))
        sigsuspend(&all);
    sigprocmask(SIG_SETMASK, &some, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = print_mask, .sa_flags = SA_ONSTACK}, NULL);
    raise(SIGALRM);
    return 0;
}
