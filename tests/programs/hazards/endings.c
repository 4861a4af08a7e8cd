// However a process ends, its profile is complete, and its status and core dump are as they were.
// Each of the 19 endings happens in a child, whose fate the parent prints.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: ./plain | FileCheck %s
// RUN: every-mode --profiles=20 --calls 'leaf=19*1000' --calls last_words=4 ./plain ./profiled
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --modes=flat --profiles=20 --calls 'leaf=19*1000' ./plain ./static
// RUN: profcc -O2 -fPIC -fuse-ld=gold %s -o gold
// RUN: every-mode --modes=flat --profiles=20 --calls 'leaf=19*1000' ./plain ./gold
// RUN: %cc -O2 %use_plugin %s -o loaded
// RUN: every-mode --modes=flat --profiles=20 --calls 'leaf=19*1000' ./plain ./loaded
//
// CHECK: 0: status 3
// CHECK: 2: status 5
// CHECK: 3: signal 6
// CHECK: 9: signal 11
// CHECK: 10: signal 11
// CHECK: 16: signal 11
// CHECK: 17: signal 11
// CHECK: 18: signal 15
#include "scenario.h"

static volatile int zero;

static void last_words(int signal)
{
    (void)signal;
}

static void quick_words(void)
{
    last_words(0);
}

static void raise_again(int signal)
{
    last_words(signal);
    raise(signal);
}

static void restore_and_raise(int number)
{
    signal(number, SIG_DFL);
    raise_again(number);
}

APART static int descend(volatile char *above)
{
    volatile char frame[2048];
    frame[0] = *above;
    return zero ? 0 : descend(frame) + frame[0];
}

static void *overflow(void *unused)
{
    descend(&(char){0});
    return unused;
}

static void overflow_thread(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    pthread_create(&thread, &attributes, overflow, NULL);
    pthread_join(thread, NULL);
}

static void block_all(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, NULL);
}

static void end_while_suspended(void)
{
    sigset_t signals;
    block_all();
    raise(SIGTERM);
    sigemptyset(&signals);
    sigsuspend(&signals);
}

static void end(int way)
{
    int ends[2];
    switch (way) {
    case 0:
        _exit(3);
    case 1:
        _Exit(4);
    case 2:
        at_quick_exit(quick_words);
        quick_exit(5);
    case 3:
        abort();
    case 4:
        kill(getpid(), SIGINT);
        break;
    case 5:
        kill(getpid(), SIGTERM);
        break;
    case 6:
        *(volatile int *)(long)zero = 1;
        break;
    case 7:
        zero = 7 / zero;
        break;
    case 8:
        __builtin_trap();
    case 9:
        setrlimit(RLIMIT_STACK, &(struct rlimit){256 << 10, 256 << 10});
        overflow(NULL);
        break;
    case 10:
        overflow_thread();
        break;
    case 11:
        REQUIRE(pipe(ends) == 0 && close(ends[0]) == 0 && write(ends[1], "", 1) < 0);
        break;
    case 12:
        signal(SIGABRT, last_words);
        abort();
    case 13:
        sysv_signal(SIGTERM, raise_again);
        raise(SIGTERM);
        break;
    case 14:
        signal(SIGHUP, restore_and_raise);
        raise(SIGHUP);
        break;
    case 15:
        raise(SIGSEGV);
        break;
    case 16:
        block_all();
        overflow_thread();
        break;
    case 17:
        block_all();
        signal(SIGSEGV, _exit);
        *(volatile int *)(long)zero = 1;
        break;
    default:
        end_while_suspended();
    }
}

/* One core file is enough to show that they are still made. */
static void allow_core(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_CORE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_CORE, &limit);
}

int main(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, RLIM_INFINITY});
    for (int way = 0; way < 19; way++) {
        pid_t child = fork();
        if (child == 0) {
            if (way == 6)
                allow_core();
            call_leaf(1000);
            end(way);
            _exit(0);
        }
        int status = wait_for(child);
        if (WIFEXITED(status))
            dprintf(1, "%d: status %d\n", way, WEXITSTATUS(status));
        else
            dprintf(1, "%d: signal %d, core %d\n", way, WTERMSIG(status), !!WCOREDUMP(status));
    }
    return 0;
}
