// A server that starts as root keeps the profiles of all its workers, and gains no access by that.
// REQUIRES: root
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 -Wl,--build-id %s -o profiled
// RUN: every-mode --calls 'leaf=100+3*10' ./plain ./profiled workers
// RUN: every-mode --in-place --calls 'leaf=100+3*10' ./plain ./profiled workers
// RUN: every-mode --in-place --calls 'leaf=100+3*10' ./plain ./profiled master
// RUN: every-mode --calls 'leaf=100+3*10' ./plain ./profiled new-programs
// RUN: every-mode --in-place --modes=timer,wall --calls 'leaf=50+6*10' ./plain ./profiled spawn
// RUN: every-mode --in-place --modes=timer --calls 'leaf=100+3*10' ./plain ./profiled files-only
// RUN: every-mode --modes=timer,tree --options=flush=0.001 --calls 'leaf=100+3*10' ./plain ./profiled master
// RUN: every-mode --in-place --calls 'leaf=100+3*10' ./plain ./profiled jail
// RUN: test "$(cd modes/flat/jail && find . -type f)" = ./mon.out
// RUN: env -C modes/flat/jail prof -g --format=json | expect-calls 'leaf=100+3*10'
//
// The file that was kept open is not used once it has been removed.
// RUN: every-mode --in-place --profiles=4 --calls 'leaf=100+3*10' ./plain ./profiled cleaned
//
// The flight recorder's Snap goes into that file, and out again if the program's handler recovers.
// RUN: for way in crash report; do                                                                 \
// RUN:   PROFTRACE='maximal=all,methods={leaf}' ./profiled $way 2> said; test $? = 139 &&          \
// RUN:   grep 'added the Snap to .*mon.out' said && prof --trace mon.out - > trace &&              \
// RUN:   test $(grep -c '> leaf' trace) = 50 && grep 'fatal signal 11' trace &&                    \
// RUN:   prof -g --format=json 2> said | expect-calls leaf=50 && grep 'holds a trace too' said || exit 1; \
// RUN: done
// RUN: ./profiled recover 2> said && test ! -s said && not prof --trace mon.out -
//
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --in-place --modes=timer --calls 'leaf=100+3*10' ./plain ./static master
#include "scenario.h"

#include <setjmp.h>
#include <spawn.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/syscall.h>

enum { NOBODY = 65534 };

static void drop_privileges(void)
{
    umask(0);
    REQUIRE(setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    closefrom(3);
    for (int descriptor = 3; descriptor < 1100; descriptor++) {
        struct stat status;
        close(descriptor);
        syscall(SYS_close, descriptor);
        REQUIRE(fstat(descriptor, &status) != 0 || S_ISREG(status.st_mode));
    }
    REQUIRE(open("new", O_WRONLY | O_CREAT, 0600) == -1 && errno == EACCES);
    REQUIRE(dup(0) == 3 && close(3) == 0);
}

/* Only the profiled ones get the file. */
static int start_programs(char *self)
{
    pid_t child = 0;
    REQUIRE(setenv("SELF", self, 1) == 0 && system("mkdir bin && cp \"$SELF\" bin/member") == 0);
    REQUIRE(setenv("PATH", "/usr/bin:/bin:bin", 1) == 0);
    drop_privileges();
    char *const arguments[] = {"member", "member", NULL};
    REQUIRE(posix_spawn(&child, "bin/member", NULL, NULL, arguments, NULL) == 0);
    REQUIRE(wait_for(child) == 0);
    REQUIRE(posix_spawnp(&child, "member", NULL, NULL, arguments, environ) == 0);
    REQUIRE(wait_for(child) == 0);
    REQUIRE(system("true && A=b 'member' member > /dev/null") == 0);
    REQUIRE(pclose(popen("exec bin/member member", "r")) == 0);
    if (!(child = vfork()))
        _exit(execlp("member", "member", "member", NULL));
    REQUIRE(wait_for(child) == 0);
    if (!(child = vfork()))
        _exit(execl("/bin/sh", "sh", "-c", "member member", NULL));
    REQUIRE(wait_for(child) == 0);
    return system("env | grep ^PROFFILE; ls bin/member /proc/self/fd");
}

static sigjmp_buf recovery;

static void report(int number)
{
    signal(number, SIG_DFL);
}

static void recover(int number)
{
    siglongjmp(recovery, number);
}

static void fault(sighandler_t handler)
{
    static int *volatile nowhere;
    drop_privileges();
    signal(SIGSEGV, handler);
    if (!sigsetjmp(recovery, 1))
        *nowhere = 1;
    exit(0);
}

int main(int argc, char **argv)
{
    if (SCENARIO("member")) {
        call_leaf(10);
        return 0;
    }
    if (SCENARIO("new")) {
        call_leaf(10);
        return system("env | grep ^PROFFILE; ls /proc/self/fd");
    }
    call_leaf(50);
    if (SCENARIO("crash") || SCENARIO("report") || SCENARIO("recover"))
        fault(SCENARIO("crash") ? SIG_DFL : SCENARIO("report") ? report : recover);
    if (SCENARIO("spawn"))
        return start_programs(argv[0]);
    if (SCENARIO("files-only"))
        setfsuid(NOBODY);
    if (SCENARIO("jail"))
        REQUIRE(system("mkdir -p \"jail/$(pwd -P)\"") == 0 && chroot("jail") == 0 &&
                chdir("/") == 0);
    if (SCENARIO("cleaned"))
        REQUIRE(chroot("/") == 0 && system("rm -f mon.out") == 0);
    if (SCENARIO("master"))
        drop_privileges();
    for (int worker = 0; worker < 3; worker++) {
        pid_t child = fork();
        if (child && SCENARIO("new-programs"))
            REQUIRE(wait_for(child) == 0);
        if (child)
            continue;
        if (SCENARIO("workers"))
            drop_privileges();
        if (SCENARIO("new-programs")) {
            drop_privileges();
            execl(argv[0], argv[0], "new", NULL);
        }
        usleep(3000);
        call_leaf(10);
        exit(0);
    }
    for (int status = 0; wait(&status) > 0;)
        REQUIRE(status == 0);
    call_leaf(50);
    return 0;
}
