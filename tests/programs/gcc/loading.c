// With -fplugin alone, the macro and the headers are there, also when only preprocessing.
// RUN: %fresh
// RUN: %cc %use_plugin -E -P %s | FileCheck %s --check-prefix=MACRO
// MACRO: int plugin = 1;
// RUN: %cc %use_plugin -Werror -Wunused-macros -fsyntax-only %s
// RUN: %cc %use_plugin %s && ./a.out && prof -g --format=json | expect-calls main=1

// RUN: not %cc %use_plugin -fplugin-arg-libprofpass-colour=red -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT: error: profpass: {{.*}}colour

// RUN: echo 'int f(void) { return 1; }' > small.c
// RUN: not %cc %use_plugin -m32 -c small.c 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not %cc %use_plugin -mx32 -c small.c 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: profpass: only x86-64

#include <prof.h>

int plugin = __PROFPASS__;

int main(void)
{
    return plugin - 1;
}
