// Code that was instrumented for another version of the runtime is named, and the rest is counted.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %use_plugin %s && ./a.out 2>&1 | FileCheck %s
// RUN: prof --format=json | expect-calls main=1
// CHECK: profpass: {{.*}}/a.out has code built for version 999 of the runtime's interface, not {{[0-9]+}}, which is not counted; rebuild it

__asm__(".pushsection .note.other, \"a\", @note\n"
        ".balign 4\n"
        ".long 9, 0, 999\n"
        ".asciz \"profpass\"\n"
        ".balign 4\n"
        ".popsection");

int main(void)
{
    return 0;
}
