// A new program gets the signals and descriptors that it would have got, and the old one's profile
// is written.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --profiles=1 --calls 'leaf=100+7+1' ./plain ./profiled children
// RUN: every-mode --profiles=10 --calls 'leaf=9*10+1' ./plain ./profiled forms
// RUN: every-mode --profiles=1 --calls 'leaf=100+10' ./plain ./profiled failure
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --modes=flat --profiles=10 --calls 'leaf=9*10+1' ./plain ./static forms
// RUN: every-mode --modes=flat --profiles=1 --calls 'leaf=100+7+1' ./plain ./static children
#include "scenario.h"

#include <spawn.h>

static char *const arguments[] = {"./plain", "report", "two words", NULL};

static void report(char **argv)
{
    printf("%s: pending %lx %lx, blocked %lx, ignored %lx, open:", argv[2],
           status_number("SigPnd:", 16), status_number("ShdPnd:", 16), status_number("SigBlk:", 16),
           status_number("SigIgn:", 16));
    for (int descriptor = 0; descriptor < 1100; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0)
            printf(" %d", descriptor);
    printf(", variable %s\n", getenv("GIVEN") ? "given" : "absent");
}

static void start_children(void)
{
    call_leaf(100);
    SPIN(0.01);
    pid_t child = vfork();
    if (child == 0) {
        call_leaf(7);
        signal(SIGTERM, SIG_IGN);
        execv(arguments[0], arguments);
        _exit(1);
    }
    REQUIRE(wait_for(child) == 0);
    child = vfork();
    if (child == 0)
        _exit(0);
    REQUIRE(wait_for(child) == 0);
    REQUIRE(signal(SIGTERM, SIG_DFL) == SIG_DFL);
    REQUIRE(posix_spawn(&child, arguments[0], NULL, NULL, arguments, environ) == 0);
    REQUIRE(wait_for(child) == 0);
    REQUIRE(system("./plain report shell") == 0);
}

static void exec_in_form(int form)
{
    char *const given[] = {"GIVEN=1", NULL};
    const char *path = arguments[0];
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGURG);
    if (form == 1)
        sigfillset(&signals);
    if (form <= 1) {
        sigprocmask(SIG_BLOCK, &signals, NULL);
        SPIN(0.01);
    }
    if (form == 2)
        signal(SIGURG, SIG_IGN);
    call_leaf(10);
    switch (form) {
    case 0:
        execve(path, arguments, given);
        break;
    case 1:
        execv(path, arguments);
        break;
    case 2:
        execvp(path, arguments);
        break;
    case 3:
        execvpe(path, arguments, given);
        break;
    case 4:
        execl(path, path, "report", "listed", NULL);
        break;
    case 5:
        execlp(path, path, "report", "searched", NULL);
        break;
    case 6:
        execle(path, path, "report", "with variables", NULL, given);
        break;
    case 7:
        fexecve(open(path, O_RDONLY | O_CLOEXEC), arguments, given);
        break;
    default:
        execveat(AT_FDCWD, path, arguments, given, 0);
    }
    _exit(1);
}

int main(int argc, char **argv)
{
    if (SCENARIO("report"))
        report(argv);
    if (SCENARIO("children"))
        start_children();
    for (int form = 0; SCENARIO("forms") && form < 9; form++) {
        pid_t child = fork();
        if (child == 0)
            exec_in_form(form);
        REQUIRE(wait_for(child) == 0);
    }
    if (SCENARIO("failure")) {
        call_leaf(100);
        REQUIRE(execv("./absent", arguments) == -1 && errno == ENOENT);
        exec_in_form(0);
    }
    leaf();
    return 0;
}
