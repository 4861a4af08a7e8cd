// Slots for libraries' counters are reused. Past the last, counts go on and the report warns.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %s -o host
// RUN: profcc -O2 -fPIC -shared -DNAME=counted %S/../hazards/Inputs/plugin.c -o counted.so
// RUN: tee $(seq -f %%g.so 0 99) < counted.so > /dev/null
// RUN: echo 'import json, sys; print(sum(r["calls"] for r in json.load(sys.stdin)["rows"] if r["name"] == "counted"))' > sum.py
// RUN: ./host close && prof -s host 2>&1 | not grep shared
// RUN: test $(prof --format=json host | %interpreter sum.py) = 100
// RUN: ./host && prof -s host 2>&1 | grep 'too many instrumented libraries'
// RUN: test $(prof --format=json host | %interpreter sum.py) = 100
#include "scenario.h"

#include <dlfcn.h>

int main(int argc, char **argv)
{
    for (int index = 0; index < 100; index++) {
        char path[32];
        snprintf(path, sizeof path, "./%d.so", index);
        void *library = dlopen(path, RTLD_NOW);
        REQUIRE(library);
        ((void (*)(double))dlsym(library, "counted"))(0);
        if (SCENARIO("close"))
            dlclose(library);
    }
    return 0;
}
