/* Allocation and growing lists. Running out of memory ends prof with a message and status 1, so
 * nothing here returns NULL. */
#ifndef PROF_BASE_MEMORY_H
#define PROF_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed; release it with free. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
_Noreturn void out_of_memory(void);

/* Empty when zeroed; release it with free(list.items). */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

typedef LIST(const char *) string_list;

/* Adds a zeroed item and gives its address. Earlier items may move. */
#define LIST_APPEND(list)                                                                          \
    ((list)->items =                                                                               \
         list_make_room((list)->items, (list)->count, &(list)->capacity, LIST_ITEM_SIZE(list)),    \
     &(list)->items[(list)->count++])

#define LIST_SORT(list, compare)                                                                   \
    ((list)->count ? qsort((list)->items, (list)->count, LIST_ITEM_SIZE(list), compare) : (void)0)

#define LIST_ITEM_SIZE(list) sizeof(__typeof__(*(list)->items))

void *list_make_room(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* -1, 0 or 1, for qsort. */
#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

#endif
