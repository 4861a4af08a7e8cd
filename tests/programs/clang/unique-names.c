// Options that rename statics, or that compile in two steps, change no row.
// RUN: %fresh && profcc -O2 -fembed-bitcode %s && PROFOPTS=tree ./a.out
// RUN: prof -g --format=json | expect-calls kept=5 inlined=5
// RUN: prof --graph --format=json | expect-edges main/kept=5

// RUN: profcc -O2 -funique-internal-linkage-names %s && PROFOPTS=tree ./a.out
// RUN: prof -g --format=json | expect-calls kept=5 inlined=5
// RUN: prof --graph --format=json | expect-edges main/kept=5
// RUN: prof -gzx | FileCheck %s -DKEPT=kept --implicit-check-not=_Z

// RUN: profc++ -O2 -funique-internal-linkage-names -x c++ %s && ./a.out
// RUN: prof -g --format=json | expect-calls _ZL4keptv=5 _ZL7inlinedv=5
// RUN: prof -gzxC | FileCheck %s '-DKEPT=kept()' --implicit-check-not=__uniq

// The row has the symbol's address.
// CHECK: {{^ *(0x)?[0-9a-f]+ +[0-9.]+ +[0-9.]+ +[0-9.]+ +5 +[0-9.]+ +}}[[KEPT]]{{$}}

static volatile int sink;

static void inlined(void)
{
    sink = 1;
}

__attribute__((noinline)) static void kept(void)
{
    inlined();
}

int main(void)
{
    for (int i = 0; i < 5; i++)
        kept();
    return 0;
}
