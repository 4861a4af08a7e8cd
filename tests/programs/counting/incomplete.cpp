// A count that may be short says so: that of a loop which was stopped before it added its total,
// and that of an inline function of which the linker kept a plain copy.
//
// RUN: %fresh && %cxx -O2 -DPLAIN -c %s -o plain.o && profc++ -O2 -c %s -o main.o
// RUN: profc++ plain.o main.o && { ./a.out; test $? = 154; }
// RUN: prof -g | FileCheck %s
// CHECK-DAG: {{ 0\+ +step}}
// CHECK-DAG: {{ 20\+ +repeated}}
// CHECK-DAG: {{ 0\+ +pointed_to}}
// CHECK-DAG: {{ 1000 .* finished}}
// RUN: prof --graph --format=json | expect-edges --whole main/step=0+ main/repeated=20 main/finished=1000
// RUN: prof -g --format=json | FileCheck %s --check-prefix=JSON
// JSON: {{"name": "_ZL4stepm".*"calls": 0, "calls_incomplete": true}}
//
// RUN: profc++ main.o plain.o && { ./a.out; test $? = 154; }
// RUN: prof -g | FileCheck %s --check-prefix=COUNTED
// COUNTED-DAG: {{ 21 .* repeated}}
// COUNTED-DAG: {{ 2 .* pointed_to}}
#include <sys/time.h>

__attribute__((noinline)) inline void repeated()
{
    __asm__ volatile("");
}

__attribute__((noinline)) inline void pointed_to()
{
    for (volatile int i = 0; i < 10000000; i++)
        continue;
}

#ifdef PLAIN
void vendor()
{
    repeated();
    pointed_to();
}
#else
void vendor();
static void (*volatile pointer)() = pointed_to;
static volatile unsigned long thousand = 1000;

static unsigned long step(unsigned long value)
{
    return value * 6364136223846793005 + (value >> 17) + 1;
}

static unsigned long finished(unsigned long value)
{
    return value * value + 1;
}

int main()
{
    vendor();
    pointer();
    for (int i = 0; i < 20; i++)
        repeated();
    unsigned long count = thousand, value = 1;
    for (unsigned long i = 0; i < count; i++)
        value = finished(value);
    thousand = value;

    itimerval soon = {{}, {0, 30000}};
    setitimer(ITIMER_VIRTUAL, &soon, nullptr);
    for (unsigned long i = 0; i < count << 40; i++)
        value = step(value);
    return value == 1;
}
#endif
