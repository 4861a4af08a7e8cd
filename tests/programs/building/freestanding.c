// The runtime needs the C library, so a program without one is built plain, with a warning.
// clang-format off
// RUN: %fresh
// RUN: profcc -O2 -static -nostdlib %s -o bare 2>&1 | FileCheck %s
// CHECK: warning: bare will not be profiled, since it is linked without the C library
// RUN: ./bare
//
// A build that names the libraries itself is profiled, and so are libtool's -nostdlib libraries.
// RUN: profcc -shared -nostdlib %S/Inputs/work.c -lc -o libwork.so 2>&1 | count 0
// RUN: profcc -nodefaultlibs %S/Inputs/main.c ./libwork.so -lc -o app 2>&1 | count 0
// RUN: ./app && prof -g --format=json app | expect-calls %counts
// clang-format on
void _start(void)
{
    __asm__ volatile("syscall" : : "a"(60), "D"(0));
}
