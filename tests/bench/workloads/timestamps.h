/* Included before threads.c, this makes its empty function read the cycle counter twice, which is
 * the least that timing a call can take. */
#include <pthread.h>
#include <stdlib.h>

/* clang-format off */
#define volatile(text) volatile("rdtsc\n\trdtsc" ::: "rax", "rdx")
