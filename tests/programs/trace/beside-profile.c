// A trace in PROFDIR is not added to the profile of the same run.
// REQUIRES: primary
// RUN: %fresh && profcc %s && mkdir runs
// RUN: PROFDIR=runs PROFTRACE='minimal=mt,methods={*},trigger=method{main,,snap}' ./a.out
// RUN: prof -g --format=json -m runs 2> errors | expect-calls main=1
// RUN: grep 'Snap.*: a trace is read only if -m names it; skipped' errors
// RUN: prof -g --format=json -m runs/Snap.* | expect-calls main=1

int main(void)
{
    return 0;
}
