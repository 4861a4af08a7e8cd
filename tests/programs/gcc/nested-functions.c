// GNU C's nested functions, and the jumps out of them.
// RUN: %fresh
// RUN: for flags in -O0 -O2 '-O2 -fPIC --prof-probes=all'; do profcc $flags -fchecking %s \
// RUN:   && env PROFOPTS=tree,rate=0 ./a.out \
// RUN:   && prof -g --format=json | expect-calls search=2 visit.0=4+10 missed=1 after=2 \
// RUN:   && prof --graph --format=json | expect-edges search/after=2 || exit; done

// clang-format off
volatile int sink;

static void missed(void) { sink = 1; }
__attribute__((noipa)) static void after(void) { sink = 2; }

__attribute__((noipa)) static void search(int wanted)
{
    __label__ found;
    void visit(int x) { if (x == wanted) goto found; }
    for (int i = 0; i < 10; i++)
        visit(i);
    missed();
found:
    after();
    sink = 3;
}

int main(void)
{
    search(3);
    search(99);
    return 0;
}
