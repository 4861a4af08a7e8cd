// The line table covers a function from its first byte, though that is a probe, and a debugger
// still finds its arguments and callers.
// RUN: %fresh
// RUN: profcc -O0 -g %s
// RUN: nm a.out | grep 'T add$' | cut -d' ' -f1 | addr2line -e a.out > seen.txt
// RUN: env PROFDIR= timeout 60 gdb -nx -batch -ex run -ex backtrace a.out >> seen.txt
// RUN: FileCheck %s < seen.txt

// CHECK: debugger.c:[[@LINE+2]]
int add(int first, int second)
{
    // CHECK: #0 {{.*}}add (first=20, second=22) at {{.*}}debugger.c:[[@LINE+1]]
    __builtin_trap();
    return first + second;
}

int main(void)
{
    // CHECK-NEXT: #1 {{.*}} main () at {{.*}}debugger.c:[[@LINE+1]]
    return add(20, 22);
}
