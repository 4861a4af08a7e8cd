// A server that starts as root keeps the profiles of all its workers, and gains no access by that.
// REQUIRES: root
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --calls 'leaf=100+3*10' ./plain ./profiled workers
// RUN: every-mode --in-place --calls 'leaf=100+3*10' ./plain ./profiled workers
// RUN: every-mode --in-place --calls 'leaf=100+3*10' ./plain ./profiled master
// RUN: every-mode --modes=timer,tree --options=flush=0.001 --calls 'leaf=100+3*10' ./plain ./profiled master
// RUN: every-mode --in-place --calls 'leaf=100+3*10' ./plain ./profiled jail
// RUN: test "$(cd modes/flat/jail && find . -type f)" = ./mon.out
// RUN: env -C modes/flat/jail prof -g --format=json | expect-calls 'leaf=100+3*10'
//
// The file that was kept open is not used once it has been removed.
// RUN: every-mode --in-place --profiles=4 --calls 'leaf=100+3*10' ./plain ./profiled cleaned
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --in-place --modes=timer --calls 'leaf=100+3*10' ./plain ./static master
#include "scenario.h"

#include <sys/stat.h>

enum { NOBODY = 65534 };

static void drop_privileges(void)
{
    umask(0);
    REQUIRE(setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    closefrom(3);
    for (int descriptor = 3; descriptor < 1100; descriptor++) {
        struct stat status;
        close(descriptor);
        REQUIRE(fstat(descriptor, &status) != 0 || S_ISREG(status.st_mode));
    }
    REQUIRE(open("new", O_WRONLY | O_CREAT, 0600) == -1 && errno == EACCES);
    REQUIRE(dup(0) == 3);
}

int main(int argc, char **argv)
{
    call_leaf(50);
    if (SCENARIO("jail"))
        REQUIRE(system("mkdir -p \"jail/$(pwd -P)\"") == 0 && chroot("jail") == 0 &&
                chdir("/") == 0);
    if (SCENARIO("cleaned"))
        REQUIRE(chroot("/") == 0 && system("rm -f mon.out") == 0);
    if (SCENARIO("master"))
        drop_privileges();
    for (int worker = 0; worker < 3; worker++) {
        if (fork() != 0)
            continue;
        if (SCENARIO("workers"))
            drop_privileges();
        usleep(3000);
        call_leaf(10);
        exit(0);
    }
    for (int status = 0; wait(&status) > 0;)
        REQUIRE(status == 0);
    call_leaf(50);
    return 0;
}
