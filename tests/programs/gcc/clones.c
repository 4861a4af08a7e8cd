// GCC's copies and pieces of a function share its row, and a call is one call in the tree too.
// RUN: %fresh
// RUN: profcc -O2 -fipa-cp-clone -fchecking %s
// RUN: nm a.out | FileCheck %s --check-prefix=SYMBOLS
// SYMBOLS-DAG: specialised.constprop.0
// SYMBOLS-DAG: split.part.0
// SYMBOLS-DAG: with_cold_path.cold
// RUN: env PROFOPTS=tree,rate=0 ./a.out
// RUN: prof -g --format=json | expect-calls specialised=5 split=20 with_cold_path=4 leaf=5+2*10 rare=1
// RUN: prof --graph --format=json | expect-edges main/specialised=5 main/split=20 split/leaf=20 \
// RUN:   specialised/leaf=5 main/with_cold_path=4 with_cold_path/rare=1

volatile int sink;

__attribute__((noipa)) static void leaf(int x)
{
    sink = x;
}

__attribute__((noipa, cold)) static void rare(void)
{
    sink = 0;
}

__attribute__((noinline)) static void specialised(int constant, int x)
{
    leaf(constant * x);
}

void split(int x)
{
    if (__builtin_expect(x & 1, 1))
        return;
    for (int i = 0; i < x; i++)
        sink = sink * 3 + sink / 7 + sink % 5 + (sink ^ i) + sink / (i + 1) + sink * sink;
    leaf(x);
    leaf(x + 1);
}

__attribute__((noipa)) static int with_cold_path(int x)
{
    if (x == 2) {
        rare();
        return sink;
    }
    return x;
}

void (*volatile call_split)(int) = split;

// Only so that splitting looks worthwhile.
void inlines_head(int x)
{
    split(x);
    split(x + sink);
}

int main(void)
{
    for (int i = 0; i < 5; i++)
        specialised(7, i);
    for (int i = 0; i < 20; i++)
        call_split(i);
    for (int i = 0; i < 4; i++)
        with_cold_path(i);
    return 0;
}
