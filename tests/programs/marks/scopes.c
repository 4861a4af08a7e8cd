// A scope ends with its block, however that is left, and holds its callees. As C++, it also throws.
//
// RUN: %fresh
// RUN: profcc -O2 -DMARK %s -o c && profc++ -O2 -DMARK -x c++ %s -o cxx && profcc -O0 -DMARK %s -o plain
// RUN: export THROWN='main/throws/M.tries/thrower/M.throwing=1 main/throws/M.tries=1'
// RUN: export PATHS='main/nests/M.outer=2 main/nests/M.outer/M.inner=1 main/nests=1 \
// RUN:   main/returns/M.returning=1 main=1 main/goes/M.going=1 main/goes=1 \
// RUN:   main/jumps/M.stays/M.left/jumper/M.jumping=1 main/jumps/M.stays=1 \
// RUN:   main/marks/M.first/M.within=1 main/marks/M.first=1'
// RUN: ./c && prof c --tree --format=json | %interpreter %S/Inputs/paths.py $PATHS
// RUN: PROFOPTS=tree ./cxx && prof cxx --tree --format=json \
// RUN:   | %interpreter %S/Inputs/paths.py $PATHS $THROWN
//
// RUN: export EVENTS='> outer , > inner , < inner , < outer , > returning , < returning , \
// RUN:   > going , < going , > stays , > left , > jumping , < jumping , < left , < stays , \
// RUN:   - first , > within , < within'
// RUN: for program in c plain; do PROFTRACE=print=mark ./$program quick 2>&1 \
// RUN:   | expect-events "$(echo $EVENTS)"; done
// RUN: PROFTRACE=print=mark ./cxx quick 2>&1 \
// RUN:   | expect-events "$(echo $EVENTS)" '> tries , > throwing , < throwing , < tries'
//
// RUN: PROFTRACE='maximal=all,methods={*},output=t.trc' ./cxx quick
// RUN: prof --trace t.trc --format=json --tree | %interpreter %S/Inputs/paths.py --only-paths \
// RUN:   ${PATHS//\/M.first/} $THROWN
// RUN: prof --trace t.trc --latency --format=csv | grep -q '^M.outer,1,'
// RUN: prof --trace t.trc --format=chrome | grep -q '"ph":"X".*"name":"M.outer"'
// RUN: PROFTRACE='trigger=slow{M.inner,1ns,snap},maximal=mark' ./c quick && ls Snap.* | count 1
#include "Inputs/work.h"

#include <prof.h>
#include <setjmp.h>

#ifdef __cplusplus
extern "C" {
#endif

static jmp_buf target;
static volatile int yes = 1;

void nests(void)
{
    {
        MARK_SCOPE(outer);
        work();
        {
            MARK_SCOPE(inner);
            work();
        }
        work();
    }
    work();
}

void returns(void)
{
    MARK_SCOPE(returning);
    work();
    if (yes)
        return;
    work();
}

void goes(void)
{
    for (;;) {
        MARK_SCOPE(going);
        work();
        if (yes)
            goto out;
    }
out:
    work();
}

__attribute__((noinline)) void jumper(void)
{
    MARK_SCOPE(jumping);
    work();
    longjmp(target, 1);
}

void jumps(void)
{
    MARK_SCOPE(stays);
    if (!setjmp(target)) {
        MARK_SCOPE(left);
        jumper();
    }
    work();
}

void marks(void)
{
    MARK(first);
    {
        MARK_SCOPE(within);
        work();
    }
    work();
}

#ifdef __cplusplus
__attribute__((noinline)) void thrower()
{
    MARK_SCOPE(throwing);
    work();
    throw 1;
}

void throws()
{
    MARK_SCOPE(tries);
    try {
        thrower();
    } catch (int) {
        work();
    }
}
}
#endif

int main(int argc, char **argv)
{
    (void)argv;
    is_quick = argc > 1;
    nests();
    returns();
    work();
    goes();
    jumps();
    marks();
#ifdef __cplusplus
    throws();
#endif
    return 0;
}
