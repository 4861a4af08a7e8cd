// A header's functions have one row for all units; statics of one name in two files have two.
//
// RUN: %fresh && echo _Z8in_otheri=3 _ZL13header_statici=3+1 _Z13header_inlinePv=3+1+1 \
// RUN:   _Z15header_templateIiET_S0_=3+1 > expected
// RUN: LEVELS='-O0,-O2,-O2 -flto' count-at-levels profc++ %s %S/Inputs/other.cpp -- $(cat expected)
// RUN: prof -g -c --mangled | FileCheck %s
//
// RUN: profc++ -O2 -fPIC -shared %S/Inputs/other.cpp -o libother.so
// RUN: LEVELS=-O2 count-at-levels profc++ %s -L. -lother -Wl,-rpath,%t -- _Z8in_otheri=3
//
// CHECK: {{ 3 .* _ZL4twini}}
// CHECK: {{ 2 .* _ZL4twini}}
#include "Inputs/header.h"

static int twin(int value)
{
    return value + 10;
}

int main()
{
    header_inline(nullptr);
    start_thread();
    int sum = twin(twin(header_static(header_template(0))));
    for (int i = 0; i < 3; i++)
        sum = in_other(sum);
    return sum != 21 + 3 * 3;
}
