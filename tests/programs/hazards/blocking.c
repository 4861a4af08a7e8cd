// CPU sampling interrupts no call, even one made straight after a burst of work, or one that unblocks
// the sampling signal for as long as it waits.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 -D_FORTIFY_SOURCE=2 %s -o profiled
// RUN: every-mode --options=rate=20000,flush=0.005 --calls leaf=40 ./plain ./profiled
#include "scenario.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/socket.h>

static volatile sig_atomic_t rang;
static volatile nfds_t no_descriptors;

static void ring(int signal)
{
    rang = signal;
}

static void wait_with_own_masks(int poller, const sigset_t *none)
{
    sigset_t blocked = *none;
    sigaddset(&blocked, SIGURG);
    sigaddset(&blocked, SIGALRM);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    struct timespec pause = {.tv_nsec = 100000};
    struct epoll_event event;
    struct pollfd descriptor = {0};
    SPIN(0.005);
    REQUIRE(ppoll(NULL, 0, &pause, none) == 0);
    SPIN(0.005);
    REQUIRE(ppoll(&descriptor, no_descriptors, &pause, none) == 0);
    SPIN(0.005);
    REQUIRE(pselect(0, NULL, NULL, NULL, &pause, none) == 0);
    SPIN(0.005);
    REQUIRE(epoll_pwait(poller, &event, 1, 1, none) == 0);
    SPIN(0.005);
    signal(SIGALRM, ring);
    ualarm(1000, 0);
    REQUIRE(sigsuspend(none) < 0 && errno == EINTR && rang);
}

int main(void)
{
    int ends[2];
    struct timeval moment = {.tv_usec = 100};
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    REQUIRE(setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &moment, sizeof moment) == 0);
    int poller = epoll_create1(0);
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    for (int turn = 0; turn < 40; turn++) {
        if (turn == 20)
            sigprocmask(SIG_BLOCK, &all, NULL);
        struct timespec pause = {.tv_nsec = 100000};
        struct epoll_event event;
        leaf();
        SPIN(0.0007);
        REQUIRE(ppoll(NULL, 0, &pause, &none) == 0);
        REQUIRE(nanosleep(&pause, NULL) == 0);
        REQUIRE(turn % 8 || poll(NULL, 0, 1) == 0);
        REQUIRE(turn % 8 || epoll_wait(poller, &event, 1, 1) == 0);
        REQUIRE(turn % 8 || (read(ends[0], &event, 1) < 0 && errno == EAGAIN));
        REQUIRE(sigtimedwait(&all, NULL, &pause) < 0 && errno == EAGAIN);
    }
    wait_with_own_masks(poller, &none);
    return 0;
}
