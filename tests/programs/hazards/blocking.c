// CPU sampling interrupts no call, even one made straight after a burst of work.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --options=rate=20000,flush=0.005 --calls leaf=40 ./plain ./profiled
#include "scenario.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/socket.h>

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
    return 0;
}
