// The program's own use of signals works as before, that of the sampling signal included.
// RUN: %fresh && %cc -O2 -w %s -o plain && profcc -O2 -w %s -o profiled
// RUN: every-mode --calls count_urgent=6 --calls on_small_stack=2 ./plain ./profiled
// RUN: profcc -O2 -w -static %s -o static && every-mode --modes=flat ./plain ./static
#include "scenario.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <sys/time.h>

static volatile sig_atomic_t urgent_count, profile_count;
static char *small_stack;

static void show_action(int signal)
{
    struct sigaction action = {0};
    int result = sigaction(signal, NULL, &action);
    const char *kind = action.sa_handler == SIG_DFL   ? "default"
                       : action.sa_handler == SIG_IGN ? "ignored"
                                                      : "handled";
    printf("%d: %d %s %x %lx\n", signal, result, kind, action.sa_flags, action.sa_mask.__val[0]);
}

static void show_mask(const char *moment)
{
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    printf("%s: mask %lx, handled %d\n", moment, mask.__val[0], urgent_count);
}

static void count_urgent(int signal, siginfo_t *information, void *context)
{
    REQUIRE(signal == SIGURG && information->si_code <= 0 && context);
    urgent_count++;
}

static void count_profile(int signal)
{
    profile_count += signal == SIGPROF;
}

static void ask_about_actions(void)
{
    for (int signal = 0; signal <= NSIG; signal++)
        show_action(signal);
    REQUIRE(signal(SIGINT, count_profile) == SIG_DFL && signal(SIGINT, SIG_DFL) == count_profile);
    REQUIRE(sysv_signal(SIGHUP, count_profile) == SIG_DFL && raise(SIGHUP) == 0);
    REQUIRE(sigset(SIGTERM, SIG_HOLD) == SIG_DFL && sigset(SIGTERM, SIG_DFL) == SIG_HOLD);
    REQUIRE(siginterrupt(SIGALRM, 1) == 0 && sigignore(SIGPIPE) == 0 && raise(SIGPIPE) == 0);
    REQUIRE(signal(SIGKILL, SIG_IGN) == SIG_ERR && errno == EINVAL);
    for (int signal = 1; signal <= SIGTERM; signal++)
        show_action(signal);
}

static void use_profile_timer(void)
{
    signal(SIGPROF, count_profile);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    while (profile_count < 2)
        leaf();
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
}

static void *inherit_mask(void *unused)
{
    show_mask("new thread");
    return unused;
}

/* A tick that was pending would swallow the signal. */
static void *raise_after_work(void *urgent)
{
    SPIN(0.006);
    raise(SIGURG);
    pthread_sigmask(SIG_UNBLOCK, urgent, NULL);
    show_mask("raised while blocked");
    return NULL;
}

static void use_sampling_signal(void)
{
    sigset_t all, none, urgent;
    sigfillset(&all);
    sigemptyset(&none);
    sigemptyset(&urgent);
    sigaddset(&urgent, SIGURG);
    sigaction(SIGURG, &(struct sigaction){.sa_sigaction = count_urgent, .sa_flags = SA_SIGINFO},
              NULL);
    show_action(SIGURG);
    SPIN(0.006);
    raise(SIGURG);
    show_mask("raised");

    static sigjmp_buf unblocked;
    if (!sigsetjmp(unblocked, 1)) {
        sigprocmask(SIG_BLOCK, &all, NULL);
        run_thread(inherit_mask, NULL);
        raise(SIGURG);
        show_mask("all blocked");
        siglongjmp(unblocked, 1);
    }
    show_mask("jumped back");

    sigprocmask(SIG_SETMASK, &all, NULL);
    kill(getpid(), SIGURG);
    SPIN(0.006);
    int taken = 0;
    REQUIRE(sigwait(&all, &taken) == 0 && taken == SIGURG);
    sigprocmask(SIG_UNBLOCK, &urgent, NULL);
    kill(getpid(), SIGURG);
    show_mask("only it let in");
    sigprocmask(SIG_SETMASK, &urgent, NULL);
    kill(getpid(), SIGURG);
    show_mask("only it blocked");
    sigprocmask(SIG_SETMASK, &none, NULL);
    show_mask("none blocked");

    sigprocmask(SIG_SETMASK, &urgent, NULL);
    run_thread(raise_after_work, &urgent);
    raise_after_work(&urgent);
}

static void on_small_stack(int signal)
{
    char here;
    REQUIRE(signal == SIGUSR1 && &here > small_stack && &here < small_stack + 8192);
    SPIN(0.005);
}

static void show_stack(void)
{
    stack_t stack;
    sigaltstack(NULL, &stack);
    printf("stack of %zu bytes, flags %d, own %d\n", stack.ss_size, stack.ss_flags,
           stack.ss_sp == small_stack);
}

static void use_small_stack(void)
{
    show_stack();
    small_stack = mmap(NULL, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(small_stack, 4096, PROT_NONE);
    small_stack += 4096;
    REQUIRE(sigaltstack(&(stack_t){.ss_sp = small_stack, .ss_size = 8192}, NULL) == 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_small_stack, .sa_flags = SA_ONSTACK},
              NULL);
    show_action(SIGUSR1);
    raise(SIGUSR1);
    raise(SIGUSR1);
    show_stack();
    /* The least that the kernel takes, and on many processors too little for a signal. */
    sigaltstack(&(stack_t){.ss_sp = small_stack, .ss_size = 2048}, NULL);
    SPIN(0.006);
    show_stack();
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    show_stack();
}

int main(void)
{
    ask_about_actions();
    use_profile_timer();
    use_sampling_signal();
    use_small_stack();
    return 0;
}
