// Sanitizers find nothing to report in the counters or the runtime, and still find a real fault.
// clang-format off
// Clang links a sanitizer's allocator into the program, where PROFOPTS=alloc cannot reach it.
// RUN: %fresh && export ALLOWED_NOTICE='own calls of malloc cannot be recorded'
// RUN: profcc -O1 -fsanitize=address,undefined -pthread %s -o address
// RUN: expect-in-every-mode ./address touch=4*50 worker=4
// RUN: not ./address overflow 2>&1 | FileCheck %s
// CHECK: AddressSanitizer: heap-buffer-overflow
//
// ThreadSanitizer cannot start where the kernel places mappings too randomly.
// RUN: profcc -O1 -fsanitize=thread -pthread %s -o thread
// RUN: setarch -R expect-in-every-mode ./thread touch=4*50 worker=4
// clang-format on
#include <pthread.h>
#include <stdlib.h>

static size_t position;

__attribute__((noinline)) void touch(volatile char *block)
{
    block[position] = 1;
}

static void *worker(void *unused)
{
    for (int i = 0; i < 50; i++) {
        char *block = malloc(8);
        touch(block);
        free(block);
    }
    return unused;
}

int main(int argc, char **argv)
{
    position = argc > 1 ? 8 : 0;
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, worker, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
