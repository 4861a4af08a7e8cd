// Source probes pass each value as the source has it, however the calling convention spreads them.
//
// RUN: %fresh && profc++ -O0 --prof-probes=all -DMARK -I%root/runtime %s && ./a.out > unoptimised
// RUN: FileCheck --match-full-lines %s < unoptimised
// RUN: profc++ -O2 -fPIC --prof-probes=all -DMARK -I%root/runtime %s
// RUN: ./a.out | diff unoptimised -
// RUN: profc++ -O2 --prof-probes='*::scaled' -DMARK -I%root/runtime %s
// RUN: ./a.out | FileCheck --check-prefix=SOME --implicit-check-not=enter %s
#include "Inputs/listener.h"

#include <prof.h>

struct Nothing {};
struct Pair {
    long first, second;
};
struct Large {
    long parts[4];
};
enum class Sign : signed char { minus = -1 };

// CHECK: enter scalars iiubdpi -3 65535 1 0.5 null -1
// CHECK-NEXT: leave scalars -3
static int scalars(signed char small, unsigned short, bool, float, const char *, Sign)
{
    return small;
}

// CHECK-NEXT: enter aggregates ???i??i 0 0 7 0 0 8
// CHECK-NEXT: leave aggregates 0
static Large aggregates(Nothing, Pair, int, Large large, long double, int)
{
    return large;
}

// CHECK-NEXT: enter many viiiiiiii 1 2 3 4 5 6 7 8
// CHECK-NEXT: leave many 0
static void many(int, int, int, int, int, int, int, int, int)
{
}

namespace space {
template <typename Number> struct Ruler {
    // CHECK-NEXT: enter space::Ruler::scaled upu pointer 21
    // CHECK-NEXT: leave space::Ruler::scaled 42
    // SOME: enter space::Ruler::scaled upu pointer 21
    Number scaled(Number length)
    {
        return 2 * length;
    }
};
} // namespace space

static void fail()
{
    throw 1;
}

// CHECK-NEXT: enter marked ii 5
// CHECK-NEXT: mark trying
// CHECK-NEXT: enter fail v
// CHECK-NEXT: type int pointer
// CHECK-NEXT: resume marked
// CHECK-NEXT: leave marked 5
// CHECK-NOT: {{.+}}
// SOME: enter marked ii 5
// SOME-NEXT: mark trying
static int marked(int value)
{
    try {
        MARK(trying);
        fail();
    } catch (int) {
    }
    // Otherwise the end of the handler could be a tail call, which has no event.
    volatile int result = value;
    return result;
}

int main()
{
    listen_to_events(1);
    scalars(-3, 65535, true, 0.5F, nullptr, Sign::minus);
    aggregates({}, {1, 2}, 7, {}, 1.0L, 8);
    many(1, 2, 3, 4, 5, 6, 7, 8, 9);
    space::Ruler<unsigned>().scaled(21);
    marked(5);
    listen_to_events(0);
}
