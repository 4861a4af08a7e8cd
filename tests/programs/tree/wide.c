// A node's calls pass 2^32. Making them all would take a minute, so the first adds a head start.
// RUN: %fresh && profcc -O2 -I%root/runtime -I%build/runtime/machine %s
// RUN: for mode in tree alloc; do                                                                 \
// RUN:   PROFOPTS=$mode ./a.out &&                                                                \
// RUN:   prof --tree --format=json | expect-tree main=1 ^leaf=4294967000+1000 || exit 1;          \
// RUN: done

#include "../flow/Inputs/flow.h"
#include "tree/count.h"

KEPT void leaf(uint64_t head_start)
{
    prof_shadow_find(PROF_OWN_ARRIVAL().slot)->node->calls += head_start;
}

int main(void)
{
    for (int turn = 0; turn < 1000; turn++)
        leaf(turn ? 0 : 4294967000);
    return 0;
}
