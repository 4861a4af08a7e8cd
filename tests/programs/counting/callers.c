// A plain run gives each direct call's caller and line, whether or not it was inlined, and without
// debug information. Sums, differences and exports keep them.
//
// RUN: %fresh && echo main/hot=1 main/rare=1 hot/work=1000 rare/work=3 '<indirect>/work=7' \
// RUN:   '<indirect>/main=1' work/leaf=1010 hot/leaf=334 main/recurse=1 recurse/recurse=9 \
// RUN:   main/qsort=1 rare/getpid=7 > expected
// RUN: LEVELS='-O0,-O2 -flto,-O3 -fPIC,-O2 -g0' count-at-levels profcc %s -- $(cat expected)
//
// RUN: prof --backtraces=work --depth=2 | FileCheck %s --check-prefix=CALLERS
// CALLERS:     {{ 1,010 .*work}}
// CALLERS-DAG: {{ 1,000 .*hot}}
// CALLERS-DAG: {{ 7 .*<indirect>}}
// CALLERS-DAG: {{ 3 .*rare}}
// RUN: prof --outgoing=hot --depth=2 | FileCheck %s --check-prefix=CALLEES
// CALLEES-DAG: {{ 1,000 .*work}}
// CALLEES-DAG: {{ 334 .*leaf}}
//
// RUN: profcc -O2 %s && ./a.out && prof --annotate=hot | FileCheck %s --check-prefix=LINES
// LINES: {{ 1,000 .*sum = work\(sum\);}}
// LINES: {{ 334 .*sum \+= leaf\(sum\);}}
//
// RUN: mkdir runs && PROFDIR=runs ./a.out && PROFDIR=runs ./a.out
// RUN: prof -m runs --graph --format=json | expect-edges --whole hot/work=2000 '<indirect>/work=14'
// RUN: prof -m runs --diff=mon.out --graph --format=json | expect-edges --whole $(cat expected)
// RUN: prof -m runs --format=mon > merged && prof -m merged --graph --format=json | \
// RUN:   expect-edges --whole hot/work=2000 '<indirect>/work=14' rare/getpid=14
//
// RUN: prof --format=callgrind | FileCheck %s --check-prefix=CALLGRIND
// CALLGRIND: calls=334
// RUN: profcc -O0 %s && ./a.out && prof --format=gmon > gmon.out
// RUN: gprof -bq a.out gmon.out | FileCheck %s --check-prefix=GPROF
// GPROF: {{1000/1010 +hot}}
#include <stdlib.h>
#include <unistd.h>

static volatile unsigned thousand = 1000, sink;

static unsigned leaf(unsigned value)
{
    return value * 33;
}

static unsigned work(unsigned value)
{
    return leaf(value) + 1;
}

static unsigned (*volatile pointer)(unsigned) = work;

__attribute__((noinline)) static unsigned hot(unsigned count)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < count; i++) {
        sum = work(sum);
        if (i % 3 == 0)
            sum += leaf(sum);
    }
    return sum;
}

static unsigned rare(void)
{
    for (int i = 0; i < 7; i++)
        sink = pointer((unsigned)getpid());
    return work(work(work(sink)));
}

static unsigned recurse(unsigned depth)
{
    return depth ? recurse(depth - 1) + 1 : 0;
}

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

int main(void)
{
    int pair[] = {2, 1};
    qsort(pair, 2, sizeof *pair, compare);
    sink = hot(thousand) + rare();
    return recurse(thousand / 100 - 1) != 9;
}
