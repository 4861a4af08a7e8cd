// However a run's processes are started, none replaces another's profile, and prof sums them.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --profiles=8 --calls 'leaf=100+7*10' ./plain ./profiled family
// RUN: test -z "$(ls -A modes/flat/elsewhere)"
// RUN: cd modes/flat && prof -g ../../profiled 2>&1 > /dev/null | grep "sum of the run's 8 processes"
// RUN: prof -g --format=json -m mon.out ../../profiled | expect-calls leaf=100 && cd ../..
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --in-place --modes=timer --profiles=8 --calls 'leaf=100+7*10' ./plain ./static family
//
// RUN: every-mode --in-place --profiles=4 --calls 'leaf=100+3*10' ./plain ./profiled clones
// RUN: every-mode --in-place --modes=timer --profiles=4 --calls 'leaf=100+3*10' ./plain ./static clones
//
// A program may have a `clone` of its own.
// RUN: echo 'long clone(long *from) { return *from << 32; }' > own.c
// RUN: echo 'long clone(long *); int main(void) { return clone(&(long){1}) != 1L << 32; }' > user.c
// RUN: profcc -O2 -static own.c user.c -o own && ./own
// RUN: profcc -O2 -fPIC -shared own.c -o own.so && profcc -O2 user.c ./own.so -o own && ./own
//
// Children leave nothing in their own directories, and those that ran none of our code no profile.
// RUN: every-mode --in-place --profiles=2 --calls 'leaf=10' ./plain ./profiled tidy
//
// A profile whose directory has gone, or is closed, goes to where the run began.
// RUN: every-mode --in-place --profiles=1 --calls 'leaf=10' ./plain ./profiled removed
// RUN: every-mode --in-place --profiles=1 --calls 'leaf=10' ./plain ./profiled closed
// RUN: every-mode --in-place --profiles=2 --calls 'leaf=10' ./plain ./profiled daemon
//
// The daemon cleared its umask.
// RUN: test -z "$(find modes -type f -perm /022)"
#include "scenario.h"

#include <linux/sched.h>
#include <sched.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/syscall.h>

static void start_family(char *self)
{
    char *const arguments[] = {self, "member", NULL};
    pid_t child = fork();
    if (child == 0) {
        call_leaf(10);
        exit(0);
    }
    REQUIRE(wait_for(child) == 0);
    REQUIRE(mkdir("elsewhere", 0777) == 0 && setenv("SELF", self, 1) == 0);
    REQUIRE(system("cd elsewhere && \"$SELF\" member") == 0);
    REQUIRE(pclose(popen("sh -c '\"$SELF\" member'", "w")) == 0);
    REQUIRE(posix_spawn(&child, self, NULL, NULL, arguments, (char *[]){NULL}) == 0);
    REQUIRE(wait_for(child) == 0);
    child = vfork();
    if (child == 0) {
        execv(self, arguments);
        _exit(1);
    }
    REQUIRE(wait_for(child) == 0);
    dprintf(1, "%d\n", system("exec 2> /dev/null; kill $$"));
    REQUIRE(system("\"$SELF\" member") == 0);
    call_leaf(100);
    execv(self, arguments);
}

static int work(void *unused)
{
    call_leaf(10);
    return 3;
}

static void await_work(long child)
{
    if (child == 0)
        _exit(work(NULL));
    REQUIRE(WEXITSTATUS(wait_for((pid_t)child)) == 3);
}

static void start_clones(void)
{
    static _Alignas(16) char stack[16384];
    call_leaf(90);
    await_work(clone(work, stack + sizeof stack, SIGCHLD, NULL));
    await_work(syscall(SYS_fork));
    struct clone_args arguments = {.exit_signal = SIGCHLD};
    long child = syscall(SYS_clone3, &arguments, sizeof arguments);
    /* Docker refuses that. */
    await_work(child < 0 ? syscall(SYS_clone, SIGCHLD, NULL) : child);
}

static void run_in_scratch_directory(int calls)
{
    REQUIRE(mkdir("scratch", 0777) == 0);
    pid_t child = fork();
    if (child == 0) {
        REQUIRE(chdir("scratch") == 0);
        call_leaf(calls);
        execlp("ls", "ls", "-A", NULL);
    }
    REQUIRE(wait_for(child) == 0 && rmdir("scratch") == 0);
}

int main(int argc, char **argv)
{
    if (SCENARIO("family"))
        start_family(argv[0]);
    if (SCENARIO("clones"))
        start_clones();
    if (SCENARIO("tidy")) {
        run_in_scratch_directory(0);
        run_in_scratch_directory(10);
        return 0;
    }
    if (SCENARIO("removed"))
        REQUIRE(mkdir("gone", 0777) == 0 && chdir("gone") == 0 && rmdir("../gone") == 0);
    if (SCENARIO("closed"))
        REQUIRE(chdir("/proc") == 0);
    if (SCENARIO("daemon")) {
        umask(0);
        REQUIRE(daemon(0, 1) == 0);
    }
    REQUIRE(!getenv("PROFRUN"));
    call_leaf(10);
    return 0;
}
