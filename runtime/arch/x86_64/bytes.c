#include "arch/machine.h"

void prof_copy(void *target, const void *source, size_t size)
{
    __asm__ volatile("rep movsb" : "+D"(target), "+S"(source), "+c"(size) : : "memory");
}

void prof_zero(void *target, size_t size)
{
    __asm__ volatile("rep stosb" : "+D"(target), "+c"(size) : "a"(0) : "memory");
}
