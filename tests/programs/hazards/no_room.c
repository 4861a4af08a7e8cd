// A profile that cannot be written gets one message, and harms neither the program nor the profile
// that was there.
// RUN: %fresh && profcc -O2 %s -o profiled && { ./profiled; test $? = 7; } && cp mon.out before
// RUN: for options in rate=1000 tree alloc flush=0.001; do                                        \
// RUN:   for trouble in read-only full descriptors; do                                            \
// RUN:     PROFOPTS=$options ./profiled $trouble 2> errors && exit 1 || test $? = 7 || exit 1;    \
// RUN:     chmod u+w . && FileCheck %s --check-prefix=$(echo $trouble | tr a-z A-Z) < errors || exit 1; \
// RUN:     test $(wc -l < errors) = 1 && prof -g --format=json profiled > report || exit 1;       \
// RUN:     test $options = flush=0.001 || cmp mon.out before || exit 1;                           \
// RUN:   done;                                                                                    \
// RUN: done
// RUN: cp before mon.out && { ./profiled memory 2> errors; test $? = 7; } && cmp mon.out before
// RUN: FileCheck %s --check-prefix=MEMORY < errors
// RUN: { PROFDIR=absent ./profiled 2> errors; test $? = 7; } && FileCheck %s --check-prefix=ABSENT < errors
// RUN: ls -A | not grep '^\.'
//
// The message raises no SIGPIPE, and stays out of a file that has taken standard error's number.
// RUN: { PROFDIR=absent ./profiled pipe; test $? = 7; }
// RUN: { PROFDIR=absent ./profiled reopened; test $? = 7; } && test ! -s data
//
// READ-ONLY: profpass: cannot write mon.out: Permission denied
// FULL: profpass: cannot write mon.out: File too large
// DESCRIPTORS: profpass: cannot write mon.out: Too many open files
// MEMORY: profpass: cannot write mon.out: Cannot allocate memory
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

int main(int argc, char **argv)
{
    if (SCENARIO("read-only"))
        REQUIRE(chmod(".", 0555) == 0 && (getuid() != 0 || setuid(65534) == 0));
    if (SCENARIO("full"))
        limit(RLIMIT_FSIZE, 100);
    if (SCENARIO("descriptors"))
        limit(RLIMIT_NOFILE, 3);
    if (SCENARIO("memory"))
        limit(RLIMIT_AS, 0);
    if (SCENARIO("pipe"))
        break_pipe();
    if (SCENARIO("reopened"))
        REQUIRE(close(2) == 0 && open("data", O_WRONLY | O_CREAT, 0600) == 2);
    call_leaf(1000);
    usleep(5000);
    return 7;
}
