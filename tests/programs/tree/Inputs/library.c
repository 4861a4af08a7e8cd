#include "../../flow/Inputs/flow.h"

#include <stdlib.h>

#define JOIN(left, right) left##right
#define NAMED(name, suffix) JOIN(name, suffix)

struct NAMED(NAME, _item) {
    long fields[3];
};

KEPT void NAMED(NAME, _leaf)(void)
{
    struct NAMED(NAME, _item) *item = malloc(sizeof *item);
    __asm__ volatile("" : : "r"(item) : "memory");
    free(item);
}

void NAME(void)
{
    NAMED(NAME, _leaf)();
}
