// A sanitizer that ends the process, for a leak or a fault, does not cost the profile.
// RUN: %fresh && profcc -O1 -fsanitize=address %s -o profiled
// RUN: for mode in PROFOPTS={rate=1000,tree,alloc} 'PROFTRACE=maximal=all,methods={*}'; do        \
// RUN:   for fault in leak overflow callback; do                                                  \
// RUN:     rm -f mon.out; env "$mode" ASAN_OPTIONS=symbolize=0 ./profiled $fault 2> said;         \
// RUN:     test $? = 1 && grep 'SUMMARY: AddressSanitizer' said &&                                \
// RUN:     prof -g --format=json profiled | expect-calls lose=5 || exit 1;                        \
// RUN:   done;                                                                                    \
// RUN:   grep -x 'called back' said || exit 1;                                                    \
// RUN: done
#include "scenario.h"

#include <sanitizer/common_interface_defs.h>

static char *volatile kept;

APART static void lose(void)
{
    kept = malloc(10);
}

static void call_back(void)
{
    dprintf(2, "called back\n");
}

int main(int argc, char **argv)
{
    if (SCENARIO("callback"))
        __sanitizer_set_death_callback(call_back);
    for (int round = 0; round < 5; round++)
        lose();
    if (SCENARIO("overflow"))
        kept[10] = 1;
    return 0;
}
