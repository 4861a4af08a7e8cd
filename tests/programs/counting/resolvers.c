// An ifunc resolver runs before there is a runtime or thread-local storage, and is still counted.
// The clones of a function share its row.
//
// RUN: %fresh && LEVELS='-O0,-O2 -fPIC,-O2 -static' count-at-levels profcc %s -- \
// RUN:   resolve=1 prefers_fast=1 fast=3 cloned=2
typedef int implementation(int);

static int fast(int value)
{
    return value + 1;
}

__attribute__((noinline)) static int prefers_fast(void)
{
    return 1;
}

__attribute__((used)) static implementation *resolve(void)
{
    return prefers_fast() ? fast : 0;
}

int chosen(int value) __attribute__((ifunc("resolve")));

__attribute__((target_clones("avx2", "default"))) int cloned(int value)
{
    return value * 2;
}

int main(int argc, char **argv)
{
    (void)argv;
    return cloned(cloned(chosen(chosen(chosen(argc))))) != 16;
}
