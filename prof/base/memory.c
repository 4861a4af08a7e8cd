#include "base/memory.h"

#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void out_of_memory(void)
{
    fputs("prof: out of memory\n", stderr);
    exit(STATUS_BAD_INPUT);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        out_of_memory();
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size)
{
    memory = reallocarray(memory, count ? count : 1, size);
    if (!memory)
        out_of_memory();
    return memory;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    return text;
}

void *list_make_room(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count == *capacity) {
        *capacity = count ? 2 * count : 8;
        items = reallocate(items, *capacity, size);
    }
    memset((char *)items + count * size, 0, size);
    return items;
}
