// What a program blocks costs it neither samples nor its profile, and no sample reaches it.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
//
// A handler that blocks every signal works, and then faults.
// RUN: every-mode --status=SIGSEGV --profiles=1 --calls leaf=10 ./plain ./profiled handler
// RUN: prof -g --format=json -m modes/timer profiled | expect-time work_and_fault=0.02..1
//
// RUN: every-mode ./plain ./profiled signalfd
//
// Its children inherit the mask that it believes it has.
// RUN: every-mode ./plain ./profiled children
#include "scenario.h"

#include <spawn.h>
#include <sys/signalfd.h>

static int *volatile nowhere;
static int reader;

static void print_mask(void)
{
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    dprintf(1, "%lx\n", mask.__val[0]);
}

static void say(int number)
{
    dprintf(1, "signal %d\n", number);
}

static void raise_more(int number)
{
    print_mask();
    raise(SIGURG);
    raise(SIGBUS);
    say(number);
}

static void work_and_fault(int number)
{
    call_leaf(10);
    SPIN_TO_TICK(0.04);
    *nowhere = number;
}

static void handle_alone(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void *read_signals(void *unused)
{
    struct signalfd_siginfo information;
    SPIN(0.02);
    raise(SIGURG);
    while (read(reader, &information, sizeof information) > 0)
        dprintf(1, "%u with code %d\n", information.ssi_signo, information.ssi_code);
    return unused;
}

int main(int argc, char **argv)
{
    sigset_t signals;
    if (SCENARIO("handler")) {
        handle_alone(SIGURG, say);
        handle_alone(SIGBUS, say);
        handle_alone(SIGSEGV, say);
        handle_alone(SIGUSR1, raise_more);
        raise(SIGUSR1);
        print_mask();
        handle_alone(SIGCHLD, work_and_fault);
        raise(SIGCHLD);
    }
    if (SCENARIO("signalfd")) {
        sigemptyset(&signals);
        sigaddset(&signals, SIGURG);
        sigprocmask(SIG_BLOCK, &signals, NULL);
        SPIN(0.02);
        reader = signalfd(-1, &signals, SFD_NONBLOCK);
        run_thread(read_signals, read_signals(NULL));
        pid_t child = fork();
        return child ? wait_for(child) : read_signals(NULL) != NULL;
    }
    pid_t child = 0;
    char *const arguments[] = {"grep", "SigBlk", "/proc/self/status", NULL};
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    REQUIRE(posix_spawnp(&child, "grep", NULL, NULL, arguments, environ) == 0);
    REQUIRE(wait_for(child) == 0 && system("exec grep SigBlk /proc/self/status") == 0);
    return pclose(popen("exec grep SigBlk /proc/self/status", "w"));
}
