// A profile that cannot be written gets one message, and harms neither the program nor the profile
// that was there.
// RUN: %fresh && profcc -O2 %s -o profiled && { ./profiled; test $? = 7; } && cp mon.out before
// RUN: for mode in PROFOPTS={rate=1000,tree,alloc} 'PROFTRACE=maximal=all,methods={*}'; do        \
// RUN:   for trouble in READ-ONLY FULL; do                                                        \
// RUN:     env "$mode" ./profiled $trouble 2> errors; test $? = 7 && chmod u+w . &&               \
// RUN:     FileCheck %s --check-prefix=$trouble < errors && test $(wc -l < errors) = 1 &&         \
// RUN:     cmp mon.out before || exit 1;                                                          \
// RUN:   done;                                                                                    \
// RUN:   env "$mode" PROFDIR=absent ./profiled 2> errors; test $? = 7 &&                          \
// RUN:   FileCheck %s --check-prefix=ABSENT < errors || exit 1;                                   \
// RUN: done
// RUN: for trouble in READ-ONLY FULL; do                                                          \
// RUN:   PROFOPTS=flush=0.001 ./profiled $trouble 2> errors; test $? = 7 && chmod u+w . &&        \
// RUN:   FileCheck %s --check-prefix=$trouble < errors && test $(wc -l < errors) = 1 &&           \
// RUN:   prof -g --format=json profiled > report || exit 1;                                       \
// RUN: done
// RUN: ls -A | not grep '^\.'
//
// The message raises no SIGPIPE, and stays out of a file that has taken standard error's number.
// RUN: { PROFDIR=absent ./profiled pipe; test $? = 7; }
// RUN: { PROFDIR=absent ./profiled reopened; test $? = 7; } && test ! -s data
//
// READ-ONLY: profpass: cannot write mon.out: Permission denied
// FULL: profpass: cannot write mon.out: File too large
// ABSENT: profpass: cannot write /{{.*}}/absent/{{[0-9]+}}.profiled: No such file or directory
#include "scenario.h"

#include <sys/stat.h>

static void limit(int resource, rlim_t value)
{
    REQUIRE(setrlimit(resource, &(struct rlimit){value, value}) == 0);
}

static void break_pipe(void)
{
    int ends[2];
    REQUIRE(pipe2(ends, 0) == 0 && close(ends[0]) == 0 && dup2(ends[1], 2) == 2);
    REQUIRE(fcntl(2, F_SETFL, O_APPEND) == 0);
}

/* Before the runtime starts, as a flush under way could no longer remove its temporary file. */
UNCOUNTED static void close_directory(int argc, char **argv)
{
    if (SCENARIO("READ-ONLY"))
        REQUIRE(chmod(".", 0555) == 0 && (getuid() != 0 || setuid(65534) == 0));
}

__attribute__((section(".preinit_array"), used)) static void (*early)(int,
                                                                      char **) = close_directory;

int main(int argc, char **argv)
{
    if (SCENARIO("FULL"))
        limit(RLIMIT_FSIZE, 100);
    if (SCENARIO("pipe"))
        break_pipe();
    if (SCENARIO("reopened"))
        REQUIRE(close(2) == 0 && open("data", O_WRONLY | O_CREAT, 0600) == 2);
    call_leaf(1000);
    usleep(5000);
    return 7;
}
