// A function has jumped to code without probes, and the next call comes from the same instruction.
// By then the jump's target may be gone: with its library, or as code that the program made.
// RUN: %fresh && profcc -O2 -shared -fPIC -DLIBRARY %s -o library.so
// RUN: check-flow %s -O2 -DPATH=\"$PWD/library.so\"
// CALLS: later=2 jumper=1
// TREE: main=1 main/leaver=1 main/jumper=1 main/later=2

#include "../flow/Inputs/flow.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void function(void);

#ifdef LIBRARY
KEPT void leaver(void)
{
    getpid();
}
#else
function *made;

KEPT void jumper(void)
{
    made();
}

KEPT void later(void)
{
    WORK();
}

int main(void)
{
    void *library = dlopen(PATH, RTLD_NOW);
    char *page = mmap(0, 1, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *page = (char)0xc3; /* ret */
    made = (function *)page;
    function *volatile steps[] = {(function *)dlsym(library, "leaver"), later, jumper, later};
    for (volatile int step = 0; step < 4; step++) {
        steps[step]();
        if (step == 0)
            dlclose(library);
        if (step == 2)
            munmap(page, 1);
    }
    return 0;
}
#endif
