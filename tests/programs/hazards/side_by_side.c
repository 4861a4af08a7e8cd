// Runs that overlap keep each other's profiles, and prof names those that it leaves out.
// RUN: %fresh && profcc -O2 %s -o program && %cc -O2 -DSTARTER %s -o starter
// RUN: for mode in PROFOPTS={rate=1000,tree,alloc,flush=0.001} 'PROFTRACE=maximal=all,methods={*}'; do \
// RUN:   rm -f mon.out.* && env "$mode" ./starter && test $(ls mon.out* | wc -l) = 3 &&           \
// RUN:   prof -g --format=json $(printf -- '-m %%s ' mon.out*) program | expect-calls 'leaf=3*10' && \
// RUN:   prof -g --format=json program 2> said | expect-calls leaf=10 &&                          \
// RUN:   test $(grep -c 'mon.out.[0-9]* is left out, as it is of another run' said) = 2 || exit 1; \
// RUN: done
//
// A later run replaces mon.out, and the files that are left over from before do not matter.
// RUN: ./program < /dev/null && test $(ls mon.out* | wc -l) = 3
// RUN: prof -g --format=json program 2> said | expect-calls leaf=10 && test ! -s said
//
// Of a run with two programs, prof shows the one that it is given.
// RUN: profcc -O1 %s -o other && ./program './other; ./other' < /dev/null
// RUN: prof -g --format=json other 2> said | expect-calls 'leaf=2*10'
// RUN: grep 'mon.out is left out, as it is of another program (program)' said
// RUN: prof -g --format=json 2> said | expect-calls leaf=10 && test $(grep -c '(other)' said) = 2
//
// The first process's file may be missing, as after SIGKILL.
// RUN: mv mon.out first && prof -g --format=json 2> said | expect-calls 'leaf=2*10'
// RUN: grep 'mon.out is absent' said
//
// Profiles that cat has joined are summed, and what else it joined is not passed over in silence.
// RUN: cat first mon.out.* > joined && prof -g --format=json -m joined | expect-calls 'leaf=5*10'
// RUN: prof --format=mon --output=merged -m joined
// RUN: cat merged first | prof -g --format=json -m /dev/stdin | expect-calls 'leaf=6*10'
// RUN: cat first %s > mon.out && prof -g --format=json -m mon.out 2> said | expect-calls leaf=10
// RUN: grep "what follows byte $(wc -c < first) is not a profile" said
// RUN: { head -c -3 first; cat merged; } > cut && prof -g --format=json -m cut 2> said | expect-calls 'leaf=6*10'
// RUN: grep 'cut: truncated' said
// RUN: PROFTRACE='maximal=all,methods={leaf},output=t.trc' ./program < /dev/null
// RUN: cat t.trc t.trc > two.trc && prof --trace two.trc - 2>&1 | grep 'as the trace ends there'
#include "scenario.h"

#ifdef STARTER

/* No program ends before all have started. */
int main(void)
{
    FILE *programs[3];
    for (int index = 0; index < 3; index++) {
        programs[index] = popen("./program", "we");
        for (int line = 0; line < 20000; line++)
            fputs("more than a pipe holds\n", programs[index]);
    }
    for (int index = 0; index < 3; index++)
        REQUIRE(pclose(programs[index]) == 0);
    return 0;
}

#else

int main(int argc, char **argv)
{
    while (getchar() != EOF)
        continue;
    call_leaf(10);
    return argc > 1 ? system(argv[1]) : 0;
}

#endif
