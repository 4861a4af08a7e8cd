// monitor restarts sampling in a range and keeps the counts; a null range stops and writes.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=engine=perf ./a.out && test ! -e mon.out
// RUN: prof -g --format=json -m written > report && expect-calls inside=2 outside=1 < report
// RUN: expect-time inside=0.025..0.055 outside=0..0 < report
//
// A program may declare monitor itself, or have a function of its own by that name.
// RUN: echo 'void monitor(void *, void *, void *, long, long); int main(void) { monitor(0, 0, 0, 0, 0); return __builtin_printf("%%d", access("mon.out", 0)) < 0; }' > declares.c
// RUN: profcc -include unistd.h declares.c && test $(./a.out) = 0
// RUN: echo 'int monitor(int n) { return n + 1; } int main(void) { return monitor(-1); }' > defines.c
// RUN: profcc defines.c && ./a.out && prof --format=json | expect-calls monitor=1
#include "scenario.h"

#include <mon.h>

extern int __start_chosen(void), __stop_chosen(void);

APART __attribute__((section("chosen"))) static void inside(void)
{
    SPIN(0.04);
}

APART static void outside(void)
{
    SPIN(0.02);
}

int main(void)
{
    WORD buffer[1];
    inside();
    monitor(__start_chosen, __stop_chosen, buffer, 1, 0);
    inside();
    outside();
    monitor(NULL, NULL, NULL, 0, 0);
    outside();
    return rename("mon.out", "written");
}
