// At -Os LLVM makes tail calls with conditional jumps. The callee must still be below its caller.
//
// RUN: %fresh && profcc -Os %s && PROFOPTS=tree ./a.out
// RUN: prof --outgoing=chooser --min-percent=0 | FileCheck %s
// CHECK: 10 {{.*}}chooser
// CHECK-NEXT: 4 {{.*}}chosen
__attribute__((noinline)) int chosen(int value)
{
    return value + 1;
}

__attribute__((noinline)) int chooser(int value)
{
    return value > 5 ? chosen(value) : 0;
}

int main(int argc, char **argv)
{
    (void)argv;
    int sum = 0;
    for (int i = 0; i < 10 * argc; i++)
        sum += chooser(i);
    return sum != 7 + 8 + 9 + 10;
}
