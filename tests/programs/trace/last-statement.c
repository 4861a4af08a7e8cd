// A tracepoint that ends a function still lies inside its call.
// RUN: %fresh && profcc -O2 %s
// RUN: PROFTRACE='print={mt,app},methods={note}' ./a.out 2>&1 \
// RUN:     | expect-events '> note , - got 1 , < note'

#include <proftrace.h>

__attribute__((noinline)) void note(int value)
{
    PROFTRACE(app, 1, event, "got %d", value);
}

int main(int argc, char **argv)
{
    (void)argv;
    note(argc);
    return 0;
}
