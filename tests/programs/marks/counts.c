// A mark counts each time that control passes it. Without MARK or the plugin it does nothing.
//
// RUN: %fresh && count-at-levels profcc -DMARK %s -- \
// RUN:   M.start=1 M.each=100 M.third=34 M.inner=100 M.block=100 M.unreached=0 'M.with$sign=1' inlined=100
// RUN: prof --format=json | expect-calls M.each=absent main=1
// RUN: LEVELS=-O2 count-at-levels profcc %s -- M.each=absent inlined=100
// RUN: LEVELS=-O2 count-at-levels profcc -DMARK --prof-probes=none %s -- M.each=100
// RUN: LEVELS=-O2 count-at-levels %cc %use_plugin -DMARK %s -- M.each=100
// RUN: rm mon.out && %cc -O2 -DMARK -I%install/include %s && ./a.out && test ! -e mon.out
#include <prof.h>

static int inlined(int value)
{
    MARK(inner);
    return value + 1;
}

int main(int argc, char **argv)
{
    (void)argv;
    int sum = 0;
    MARK(start);
    for (int i = 0; i < 100; i++) {
        MARK(each);
        MARK_SCOPE(block);
        sum = inlined(sum);
        if (i % 3 == 0)
            MARK(third);
    }
    if (argc > 1)
        MARK(unreached);
    MARK(with$sign);
    return sum != 100;
}
