// The time of probes is the runtime's, below the function that has them, and not that function's own.
// RUN: %fresh && profcc -O2 %s -o linked && %cc -O2 -fPIC %use_plugin %s -o loaded
// RUN: for program in linked loaded; do PROFOPTS=tree ./$program &&                               \
// RUN:   prof -g --format=json $program | expect-time 'compare/compare+<profpass>=0..0.4' &&      \
// RUN:   prof --tree --format=json $program | expect-paths 'main/.../compare/<profpass>=0.01..9'  \
// RUN:   || exit 1; done
#include "scenario.h"

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

int main(void)
{
    enum { COUNT = 20000 };
    static int items[COUNT];
    unsigned seed = 1;
    while (seconds_on(CLOCK_THREAD_CPUTIME_ID) < 0.2) {
        for (int index = 0; index < COUNT; index++)
            items[index] = rand_r(&seed);
        qsort(items, COUNT, sizeof *items, compare);
    }
    return 0;
}
