// RUN: %fresh
// RUN: %cc %use_plugin -O2 -flto -DHELPER -c %s -o helper.o
// RUN: %cc %use_plugin -O2 -flto -c %s -o main.o

// RUN: %cc %use_plugin -O2 -flto main.o helper.o
// RUN: ./a.out && prof -g --format=json | expect-calls main=1 square=100 apart=10

// A function that is inlined into several partitions still has one row.
// RUN: %cc %use_plugin -O2 -flto -flto-partition=max main.o helper.o 2> /dev/null
// RUN: ./a.out && prof -g --format=json | expect-calls main=1 square=100 apart=10

// GCC would drop the markers in silence.
// RUN: not %cc -O2 -flto main.o helper.o 2>&1 | FileCheck %s
// CHECK: profpass: an object that was compiled with -flto needs the plugin

// The machine code of a fat object is complete.
// RUN: %cc %use_plugin -O2 -flto -ffat-lto-objects -DHELPER -c %s -o helper.o
// RUN: %cc %use_plugin -O2 -flto -ffat-lto-objects -c %s -o main.o
// RUN: %cc -fno-lto main.o helper.o
// RUN: ./a.out && prof -g --format=json | expect-calls main=1 square=100 apart=10

// An object compiled without the plugin is not counted, though the link has it.
// RUN: %cc -O2 -flto -c %s -o main.o
// RUN: %cc %use_plugin -O2 -flto main.o helper.o
// RUN: ./a.out && prof -g --format=json | expect-calls square=100

int square(int x);

#ifdef HELPER
int square(int x)
{
    return x * x;
}
#else
__attribute__((noinline)) static int apart(int x)
{
    return square(x);
}

int main(void)
{
    for (int i = 0; i < 90; i++)
        square(i);
    for (int i = 0; i < 10; i++)
        apart(i);
    return 0;
}
#endif
