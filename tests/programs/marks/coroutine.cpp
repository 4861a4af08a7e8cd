// A coroutine's region goes on when it is resumed.
//
// RUN: %fresh && LEVELS=-O0,-O2 PROFOPTS=rate=4000 count-at-levels profc++ -std=c++20 -DMARK %s \
// RUN:   -- M.sleeping=1 M.resumer=1
// RUN: prof -g --format=json | expect-shares M.sleeping=90..100 M.resumer=0..10
#include "../counting/Inputs/task.h"
#include "Inputs/spin.h"

#include <prof.h>

static volatile unsigned long sink;

__attribute__((noinline)) Task work()
{
    MARK(sleeping);
    co_await std::suspend_always();
    unsigned long state = sink;
    SPIN(state, 20000000);
    sink = state;
}

int main()
{
    Task task = work();
    MARK(resumer);
    task.handle.resume();
    task.handle.destroy();
}
