// A program closes every descriptor, opens its own, moves, becomes a daemon and drops its
// privileges. Its files stay as it wrote them, and sampling goes on.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --profiles=2 --calls 'leaf=100+10' --options=flush=0.01 ./plain ./profiled
// RUN: prof -g --format=json -m modes/flat profiled | expect-time after=0.02..1
// RUN: prof -g --format=json -m modes/timer profiled | expect-time after=0.02..1
#include "scenario.h"

#include <sys/stat.h>

enum { FILE_COUNT = 8, OUTPUT = 100, NOBODY = 65534 };

APART static void after(void)
{
    SPIN_TO_TICK(0.04);
}

/* The profile's directory is opened to all, but those above it need not be. */
static void drop_privileges(void)
{
    if (getuid() == 0)
        REQUIRE(setresgid(NOBODY, NOBODY, NOBODY) == 0 && setresuid(NOBODY, NOBODY, 0) == 0);
}

int main(void)
{
    call_leaf(100);
    REQUIRE(daemon(1, 1) == 0);
    SPIN(0.01);
    REQUIRE(dup2(1, OUTPUT) == OUTPUT);
    close_range(0, OUTPUT - 1, 0);
    close_range(OUTPUT + 1, ~0U, 0);
    for (int index = 0; index < FILE_COUNT; index++)
        REQUIRE(open("own", O_RDWR | O_CREAT | O_TRUNC, 0600) == index);
    REQUIRE(chdir("/") == 0);
    int was_root = getuid() == 0;
    drop_privileges();
    after();
    call_leaf(10);
    REQUIRE(!was_root || seteuid(0) == 0);
    for (int index = 0; index < FILE_COUNT; index++) {
        struct stat status;
        REQUIRE(fstat(index, &status) == 0);
        dprintf(OUTPUT, "%d holds %ld bytes\n", index, (long)status.st_size);
    }
    return 0;
}
