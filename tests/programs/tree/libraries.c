// Tail calls cross the PLT, even before it is bound. A library that takes the addresses of one that
// was unloaded gets its own nodes, and the names of the first one's types last.
// RUN: %fresh
// RUN: for name in linked one two; do \
// RUN:   profcc -O2 -shared -fPIC -DNAME=$name %S/Inputs/library.c -o $name.so || exit; done
// RUN: profcc -O2 %s ./linked.so -ldl -Wl,-z,lazy && PROFOPTS=alloc ./a.out
// RUN: prof --tree --format=json | expect-tree main=1 ^jumper=2 ^linked=2 ^linked_leaf=2 \
// RUN:   main/visit=3 ^one=2*4 ^one_leaf=2*4 main/visit/two=4 ^two_leaf=4
// RUN: prof --classes --format=json | sed 's/struct //g' \
// RUN:   | expect-allocations one_item=2*4,2*4*24,0,0 two_item=4,4*24,0,0

#include "../flow/Inputs/flow.h"

#include <dlfcn.h>

void linked(void);

KEPT void jumper(void)
{
    linked();
}

KEPT void visit(const char *path, const char *name)
{
    void *library = dlopen(path, RTLD_NOW);
    void (*function)(void) = (void (*)(void))dlsym(library, name);
    for (int round = 0; round < 4; round++)
        function();
    dlclose(library);
}

int main(void)
{
    jumper();
    jumper();
    visit("./one.so", "one");
    visit("./two.so", "two");
    visit("./one.so", "one");
    return 0;
}
