// The gate judges the times of two runs only if recording cost them the same.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && ./a.out && mv mon.out plain
// RUN: refuses() { env "$1" ./a.out && not prof --diff=$2 --threshold=5 2> errors && grep -F "$3" errors; }
// RUN: refuses 'PROFTRACE=minimal=mt,methods={*}' plain 'of a plain run with PROFTRACE against'
// RUN: refuses PROFOPTS=clock=wall plain 'of a plain run on the wall clock against'
// RUN: refuses PROFOPTS=alloc plain 'of PROFOPTS=alloc against' && mv mon.out alloc
// RUN: refuses PROFOPTS=tree,heap alloc 'of PROFOPTS=tree,heap against'
// RUN: PROFTRACE=maximal=all ./a.out && prof --diff=plain --format=json | grep '"times_comparable": true'
int main(void)
{
    return 0;
}
