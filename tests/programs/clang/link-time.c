// Link-time optimisation still inlines across files, with every linker that offers it.
//
// RUN: %fresh && for flags in '-flto -fuse-ld=lld-%version' '-flto=thin -fuse-ld=lld-%version' \
// RUN:   '-flto=thin -fuse-ld=bfd -Xlinker --gc-sections' '-flto=thin -fuse-ld=gold -fPIC'; do \
// RUN:   LEVELS="-O2 $flags" count-at-levels profcc -DMARK %s %S/Inputs/callee.c -- \
// RUN:     callee=1000 M.across=1000 && \
// RUN:   objdump --disassemble=main a.out | FileCheck %s || exit; done
//
// CHECK: <main>:
// CHECK-NOT: <callee>
int callee(int value);

int main(int argc, char **argv)
{
    (void)argv;
    int sum = 0;
    for (int i = 0; i < 1000 * argc; i++)
        sum += callee(i);
    return sum != 3 * 499500 + 1000;
}
