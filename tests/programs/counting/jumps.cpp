// What follows a call that throws or jumps away is not counted, and what it lands in is.
//
// RUN: %fresh && count-at-levels profc++ %s -- \
// RUN:   before='9+9' after='6+6' landed='3+3' _ZN5GuardD2Ev=9 may_throw=9 may_jump=9
#include <setjmp.h>

extern "C" {
static jmp_buf target;

void before()
{
}

void after()
{
}

void landed()
{
}

__attribute__((noinline)) void may_throw(int value)
{
    if (value % 3 == 0)
        throw value;
}

__attribute__((noinline)) void may_jump(int value)
{
    if (value % 3 == 0)
        longjmp(target, 1);
}
}

struct Guard {
    ~Guard()
    {
    }
};

static void tryThrow(int value)
{
    try {
        Guard guard;
        before();
        may_throw(value);
        after();
    } catch (int) {
        landed();
    }
}

static void tryJump(int value)
{
    if (setjmp(target) != 0) {
        landed();
        return;
    }
    before();
    may_jump(value);
    after();
}

int main()
{
    for (int value = 0; value < 9; value++) {
        tryThrow(value);
        tryJump(value);
    }
}
