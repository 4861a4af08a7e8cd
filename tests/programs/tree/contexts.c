// Each path of calls has its own exact count, however the program is linked. With -fplugin alone
// the runtime is a library, too far away for a probe to reach directly.
// RUN: %fresh && check-flow %s -O0
// RUN: check-flow %s -Os -no-pie -fno-pie -ffunction-sections -Wl,--gc-sections
// RUN: check-flow %s -O2 -flto -fcf-protection
// RUN: %cc -O2 %use_plugin -no-pie %s && PROFOPTS=tree ./a.out
// RUN: prof --tree --format=json | expect-tree $(sed -n 's|^// TREE:||p' %s)
// CALLS: leaf=3*5+3*2*7+11
// TREE: main=1 ^outer=3 ^leaf=3*5 ^^inner=3*2 ^leaf=3*2*7 main/inner=1 ^leaf=11

#include "../flow/Inputs/flow.h"

KEPT void leaf(void)
{
    WORK();
}

KEPT void inner(int times)
{
    while (times--)
        leaf();
    WORK();
}

KEPT void outer(void)
{
    for (int round = 0; round < 5; round++)
        leaf();
    inner(7);
    inner(7);
    WORK();
}

void never_called(void)
{
    outer();
}

int main(void)
{
    for (int round = 0; round < 3; round++)
        outer();
    inner(11);
    return 0;
}
