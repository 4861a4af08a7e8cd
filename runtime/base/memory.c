#include "base/memory.h"

#include "arch/system.h"
#include "base/text.h"

#include <stdatomic.h>
#include <sys/mman.h>

enum { ARENA_SIZE = 256 << 10, LARGE_SIZE = 32 << 10 };

struct arena {
    atomic_size_t used; /* may pass the size */
    _Alignas(PROF_CACHE_LINE_SIZE) char bytes[ARENA_SIZE - PROF_CACHE_LINE_SIZE];
};

/* A small program needs no other. */
static struct arena first_arena;
static struct arena *_Atomic current_arena = &first_arena;

void *prof_map(size_t size)
{
    long address = PROF_SYSTEM(mmap, NULL, size, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return address < 0 ? NULL : (void *)address;
}

void prof_unmap(void *memory, size_t size)
{
    if (memory)
        PROF_SYSTEM(munmap, memory, size);
}

void *prof_allocate(size_t size)
{
    if (size >= LARGE_SIZE)
        return prof_map(size);
    size = (size + PROF_CACHE_LINE_SIZE - 1) & -(size_t)PROF_CACHE_LINE_SIZE;
    for (;;) {
        struct arena *arena = current_arena;
        size_t start = atomic_fetch_add(&arena->used, size);
        if (start + size <= sizeof arena->bytes)
            return arena->bytes + start;
        struct arena *fresh = prof_map(sizeof *fresh);
        if (!fresh)
            return NULL;
        if (!atomic_compare_exchange_strong(&current_arena, &arena, fresh))
            prof_unmap(fresh, sizeof *fresh);
    }
}

const char *prof_keep_text(const char *text)
{
    size_t size = prof_length(text) + 1;
    char *copy = prof_allocate(size);
    if (copy)
        prof_copy(copy, text, size);
    return copy;
}

void prof_wipe(void *memory, size_t size)
{
    char *start = memory;
    size_t head = -(uintptr_t)start % PROF_PAGE_SIZE;
    size_t pages = size < LARGE_SIZE ? 0 : (size - head) & -(size_t)PROF_PAGE_SIZE;
    if (!pages || PROF_SYSTEM(madvise, start + head, pages, MADV_DONTNEED) < 0) {
        prof_zero(start, size);
        return;
    }
    prof_zero(start, head);
    prof_zero(start + head + pages, size - head - pages);
}
