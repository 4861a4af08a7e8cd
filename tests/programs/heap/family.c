// Each function of the malloc family counts once, with the size that was asked for. A request that
// fails counts for nothing, and leaves realloc's block live.
// RUN: %fresh && profcc -O2 -fno-builtin -w %s && check-allocations %s
// RUN: profcc -O2 -fno-builtin -w -static %s && check-allocations %s
// RUN: %cc -O2 -fno-builtin -w %use_plugin %s && check-allocations %s
// EXPECT: plain all=3,0+10+3*7,1,10
// EXPECT: aligned all=5,1+2+128+4+5,1,2
// EXPECT: resized all=5,10+5000+3*4+9+1,1,3*4
// EXPECT: failing all=1,33,1,33
// EXPECT: through_libc all=2,6+4,1,4
// EXPECT: jumps_to_malloc all=1,77,1,77

#define _GNU_SOURCE
#include "../flow/Inputs/flow.h"

#include <assert.h>
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void *volatile kept;

KEPT void plain(void)
{
    free(malloc(0));
    kept = malloc(10);
    free(calloc(3, 7));
    free(NULL);
}

KEPT void aligned(void)
{
    void *block;
    assert(posix_memalign(&block, 64, 1) == 0);
    free(block);
    kept = memalign(32, 2);
    free(aligned_alloc(128, 128));
    free(valloc(4));
    free(pvalloc(5));
}

KEPT void resized(void)
{
    kept = reallocarray(realloc(realloc(NULL, 10), 5000), 3, 4);
    assert(!realloc(malloc(9), 0));
    free(reallocarray(NULL, 1, 1));
}

KEPT void failing(void)
{
    void *block = kept = malloc(33);
    errno = 0;
    assert(!malloc(SIZE_MAX / 2) && errno == ENOMEM);
    assert(!calloc(SIZE_MAX / 2, 4));
    assert(!realloc(block, SIZE_MAX / 2));
    assert(!reallocarray(block, SIZE_MAX / 2 + 1, 2));
    assert(posix_memalign(&block, 3, 8) == EINVAL);
}

KEPT void through_libc(void)
{
    free(strdup("hello"));
    kept = strndup("hello", 3);
}

KEPT void *jumps_to_malloc(void)
{
    return malloc(77);
}

int main(void)
{
    plain();
    aligned();
    resized();
    failing();
    through_libc();
    kept = jumps_to_malloc();
    kept = malloc(1000);
    return 0;
}
