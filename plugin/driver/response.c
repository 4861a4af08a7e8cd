#include "driver/response.h"

#include "driver/message.h"

#include <errno.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct words response_expand(const char *argument)
{
    /* This is the function with which GCC reads them. */
    char *start[] = {program_invocation_short_name, (char *)argument, NULL};
    char **expanded = start;
    int count = 2;
    expandargv(&count, &expanded);
    struct words words = {0};
    for (int index = 1; index < count; index++)
        words_add(&words, expanded[index]);
    return words;
}

const char *response_create(const struct words *words)
{
    /* A file in memory needs nobody to stay behind and remove it. A copy of its descriptor stays
     * open for the compiler. */
    int descriptor = memfd_create("arguments", 0);
    int copy = descriptor < 0 ? -1 : dup(descriptor);
    FILE *file = copy < 0 ? NULL : fdopen(descriptor, "w");
    if (!file || (words->count && writeargv((char *const *)words->items, file) != 0) ||
        fclose(file) != 0)
        message_fail("cannot write a response file: %s", strerror(errno));
    return xasprintf("@/proc/self/fd/%d", copy);
}
