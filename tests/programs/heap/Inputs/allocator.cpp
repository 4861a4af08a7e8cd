// The simplest allocator: it never reuses a block.
#include <cstddef>
#include <cstring>

alignas(16) static char arena[4 << 20];
static std::size_t used;

static void *take(std::size_t size)
{
    if (size > 8)
        used = (used + 15) / 16 * 16;
    void *block = arena + used;
    used += size ? (size + 7) / 8 * 8 : 8;
    return block;
}

extern "C" {

void *malloc(std::size_t size)
{
    return take(size);
}

void *calloc(std::size_t count, std::size_t size)
{
    return malloc(count * size);
}

void *realloc(void *block, std::size_t size)
{
    return block ? std::memmove(malloc(size), block, size) : malloc(size);
}

void free(void *)
{
}
}

void *operator new(std::size_t size)
{
    return take(size);
}

void operator delete(void *) noexcept
{
}

void operator delete(void *, std::size_t) noexcept
{
}
