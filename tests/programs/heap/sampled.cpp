// Sampling estimates each site's figures, with its stack and its type, in threads too, and needs no
// probes. `new` passes two hooks, and still counts once.
// RUN: %fresh && profc++ -O2 -fno-builtin -pthread %s && %interpreter %S/Inputs/sampled.py
// RUN: profc++ -O2 -fno-builtin -pthread -static %s && %interpreter %S/Inputs/sampled.py

#include "../flow/Inputs/flow.h"

#include <cstdlib>
#include <thread>

struct Small {
    char bytes[24];
};

struct Medium {
    char bytes[3000];
};

static void *volatile kept;

extern "C" KEPT void churn()
{
    for (int round = 0; round < 400000; round++) {
        Small *volatile small = new Small;
        delete small;
    }
}

extern "C" KEPT void leak()
{
    for (int round = 0; round < 4000; round++) {
        Medium *volatile freed = static_cast<Medium *>(std::malloc(sizeof(Medium)));
        kept = std::realloc(std::calloc(10, 50), 1000);
        std::free(freed);
    }
}

extern "C" KEPT void spike()
{
    char *volatile large = new char[30000000];
    delete[] large;
}

int main()
{
    std::thread(churn).join();
    leak();
    spike();
}
