// Whatever the stack, the registers or the unwind tables hold, a stack ends and the program goes on.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && export PROFOPTS=rate=10000,clock=wall
// RUN: ./a.out pointers && prof --tree --format=json | expect-paths '<truncated>/.../wander=0.01..9'
// RUN: ./a.out tables && prof -g --format=json | expect-calls wander=600
#include "scenario.h"

#include <link.h>
#include <sys/mman.h>

/* Counts down with the given stack and frame pointers, which its table says are good. */
APART static void wander(uintptr_t pointer)
{
    __asm__ volatile("movq %%rsp, %%rsi; movq %%rbp, %%rdx; movq %0, %%rsp; movq %0, %%rbp\n"
                     "movl $600000, %%ecx\n"
                     "1: decl %%ecx; jnz 1b\n"
                     "movq %%rsi, %%rsp; movq %%rdx, %%rbp"
                     :
                     : "D"(pointer)
                     : "rsi", "rdx", "rcx", "memory");
}

static int damage_tables(struct dl_phdr_info *program, size_t size, void *seed)
{
    enum { REACH = 600 };
    for (int index = 0; index < program->dlpi_phnum; index++) {
        if (program->dlpi_phdr[index].p_type != PT_GNU_EH_FRAME)
            continue;
        uintptr_t start = program->dlpi_addr + program->dlpi_phdr[index].p_vaddr;
        REQUIRE(mprotect((void *)(start & -4096), start % 4096 + REACH, PROT_READ | PROT_WRITE) ==
                0);
        ((char *)start)[4 + rand_r(seed) % (REACH - 4)] = (char)rand_r(seed);
    }
    return size != 0;
}

int main(int argc, char **argv)
{
    enum { WORDS = 512 };
    uintptr_t *page = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    munmap(page + WORDS, 4096);
    unsigned seed = 1;
    for (int round = 0; round < 600; round++) {
        uintptr_t choices[] = {0,
                               1,
                               UINTPTR_MAX - 7,
                               (uintptr_t)1 << 47,
                               (uintptr_t)(page + rand_r(&seed) % (WORDS + 2)),
                               (uintptr_t)main + rand_r(&seed) % 300,
                               (uintptr_t)printf + rand_r(&seed) % 300,
                               (uintptr_t)&seed - rand_r(&seed) % (16 << 20)};
        for (int index = 0; index < 64; index++)
            page[rand_r(&seed) % WORDS] = choices[rand_r(&seed) % 8];
        if (SCENARIO("tables"))
            dl_iterate_phdr(damage_tables, &seed);
        wander(choices[round % 2 ? 4 : rand_r(&seed) % 8]);
    }
    return 0;
}
