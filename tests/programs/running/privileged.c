// A program that the kernel marks as set-uid ignores the variables and writes nothing. Making one
// takes privileges, so this one answers the runtime's question itself.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s -Wl,--wrap=getauxval -o program && mkdir out
// RUN: PROFDIR=out PROFOPTS=wrong PROFTRACE='print=all,methods={*}' ./program 2> errors
// RUN: test ! -s errors && test -z "$(ls -A out)" && ./program && { ./program crash; test $? = 134; }
// RUN: test "$(echo $(ls -A | grep -v ^core))" = "errors out program"
#include "scenario.h"

#include <mon.h>
#include <sys/auxv.h>

unsigned long __real_getauxval(unsigned long type);

UNCOUNTED unsigned long __wrap_getauxval(unsigned long type)
{
    return type == AT_SECURE ? 1 : __real_getauxval(type);
}

int main(int argc, char **argv)
{
    REQUIRE(prof_snapshot("snapshot") == -1);
    monitor(NULL, NULL, NULL, 0, 0);
    if (SCENARIO("crash"))
        abort();
    return 0;
}
