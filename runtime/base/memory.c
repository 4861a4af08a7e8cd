#include "base/memory.h"

#include "arch/system.h"
#include "base/local.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { ARENA_SIZE = 256 << 10, LARGE_SIZE = 32 << 10, RESERVE_SIZE = 1 << 20 };

struct arena {
    atomic_size_t used; /* may pass the size */
    _Alignas(PROF_CACHE_LINE_SIZE) char bytes[ARENA_SIZE - PROF_CACHE_LINE_SIZE];
};

/* A small program needs no other. */
static struct arena first_arena;
static struct arena *_Atomic current_arena = &first_arena;

/* An untouched page of /dev/zero, from which more can be mapped without a descriptor. It is set
 * before the runtime's zeroed variables are taken over, and so cannot be one of them. */
static void *seed __attribute__((section(".data")));

static atomic_size_t mapped_size;

/* Used as a stack, under the lock. */
static struct {
    _Alignas(PROF_CACHE_LINE_SIZE) char bytes[RESERVE_SIZE];
    size_t used, users;
    bool open;
} reserve;

static size_t whole_pages(size_t size)
{
    return (size + PROF_PAGE_SIZE - 1) & -(size_t)PROF_PAGE_SIZE;
}

static void *map_anonymous(size_t size)
{
    long address = PROF_SYSTEM(mmap, NULL, size, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return address < 0 ? NULL : (void *)address;
}

static void *map_named(size_t size)
{
    long page = seed ? PROF_SYSTEM(mremap, seed, PROF_PAGE_SIZE, PROF_PAGE_SIZE,
                                   MREMAP_MAYMOVE | MREMAP_DONTUNMAP, NULL)
                     : -1;
    if (page < 0)
        return NULL;
    long address = PROF_SYSTEM(mremap, page, PROF_PAGE_SIZE, size, MREMAP_MAYMOVE);
    if (address < 0)
        PROF_SYSTEM(munmap, page, PROF_PAGE_SIZE);
    return address < 0 ? NULL : (void *)address;
}

void prof_memory_start(void)
{
    long file = PROF_SYSTEM(openat, AT_FDCWD, "/dev/zero", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    long page = PROF_SYSTEM(mmap, NULL, PROF_PAGE_SIZE, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_NORESERVE, file, 0);
    PROF_SYSTEM(close, file);
    seed = page < 0 ? NULL : (void *)page;
}

/* A mapping that is made from the seed has its settings. */
void prof_memory_stay_unlocked(void)
{
    if (seed)
        PROF_SYSTEM(munlock, seed, PROF_PAGE_SIZE);
}

void prof_memory_take_over(void *start, void *end, bool is_zero)
{
    char *first = (char *)start - (uintptr_t)start % PROF_PAGE_SIZE;
    size_t size = whole_pages((size_t)((char *)end - first));
    char *copy = start < end ? map_named(size) : NULL;
    if (!copy)
        return;
    for (size_t offset = 0; offset < size; offset += PROF_PAGE_SIZE)
        if (!is_zero || !offset || offset + PROF_PAGE_SIZE == size)
            prof_copy(copy + offset, first + offset, PROF_PAGE_SIZE);
    if (PROF_SYSTEM(mremap, copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, first) < 0)
        PROF_SYSTEM(munmap, copy, size);
}

bool prof_memory_open_reserve(bool open)
{
    bool was_open = reserve.open;
    reserve.open = open;
    return was_open;
}

static void *take_from_reserve(size_t size)
{
    if (!prof_local.lock_depth || !reserve.open || size > RESERVE_SIZE - reserve.used)
        return NULL;
    reserve.users++;
    reserve.used += size;
    return reserve.bytes + reserve.used - size;
}

static void return_to_reserve(char *memory, size_t size)
{
    prof_zero(memory, size);
    if (--reserve.users == 0)
        reserve.used = 0;
    else if (memory + size == reserve.bytes + reserve.used)
        reserve.used -= size;
}

void *prof_map(size_t size)
{
    void *memory = map_named(size);
    if (!memory)
        memory = map_anonymous(size);
    if (memory)
        mapped_size += size;
    return memory ? memory : take_from_reserve(whole_pages(size));
}

void prof_unmap(void *memory, size_t size)
{
    if ((uintptr_t)memory - (uintptr_t)reserve.bytes < RESERVE_SIZE)
        return_to_reserve(memory, whole_pages(size));
    else if (memory && PROF_SYSTEM(munmap, memory, size) == 0)
        mapped_size -= size;
}

size_t prof_mapped_size(void)
{
    return mapped_size;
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
