// One table of allocating expressions gives the same types with each compiler, in C and in C++,
// with or without optimisation.
// RUN: %fresh && profcc -O2 -c %S/Inputs/wrappers.c
// RUN: for flags in -O0 -O2 '-O2 -g0' '-O2 -xc++'; do \
// RUN:   profcc $flags -w -c %s && profc++ types.o wrappers.o && check-types %s || exit; done

#include "Inputs/rows.h"
#include "Inputs/wrappers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item {
    long fields[3];
};
struct other {
    long field;
};
typedef struct item item_t;

static void *checked(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

static void *cleared(size_t size)
{
    void *block = checked(size);
    for (size_t index = 0; index < size; index++)
        ((char *)block)[index] = 0;
    return block;
}

static void *aligned(size_t size)
{
    void *block;
    return posix_memalign(&block, 64, size) ? NULL : block;
}

static void *of_other_type(void)
{
    struct other *first = (struct other *)malloc(24);
    return first;
}

KEPT struct item *constructed(void)
{
    return (struct item *)malloc(sizeof(struct item));
}

KEPT struct item *constructed_far(void)
{
    return (struct item *)far(sizeof(struct item));
}

static void *(*volatile pointer)(size_t) = malloc;
static struct item *volatile typed;
static struct other *volatile unlike;
static void *block;

ROW(cast, "item", kept = (struct item *)calloc(1, 24));
ROW(alias, "item", typed = (item_t *)malloc(24));
ROW(constant, "item", kept = (void *)(const struct item *)malloc(24));
ROW(pointers, "item *", kept = (struct item **)malloc(24));
ROW(number, "unsigned long", kept = (size_t *)malloc(24));
ROW(resized, "item", typed = (struct item *)realloc(block, 24));
ROW(chosen, "item", typed = (struct item *)(block ? malloc(48) : malloc(24)));
ROW(stored, "item", struct item *p; posix_memalign((void **)&p, 64, 24); kept = p);
ROW(text, "char", kept = strdup("a text of 23 characters"));
ROW(stream, "_IO_FILE", FILE *file = fopen("/dev/null", "r"); kept = file);
ROW(returned, "item", kept = constructed());
ROW(variable, "item", void *p = malloc(24); kept = (char *)p; typed = (struct item *)p);
ROW(wrapped, "item", typed = (struct item *)checked(24));
ROW(wrapped_twice, "item", typed = (struct item *)cleared(24));
ROW(wrapped_aside, "item", typed = (struct item *)aligned(24));
ROW(wrapped_far, "item", typed = (struct item *)far(24));
ROW(returned_far, "item", kept = constructed_far());
ROW(after_header, "item", typed = (struct item *)with_header(8));
ROW(through_pointer, "item", typed = (struct item *)pointer(24));
ROW(first_holder, "other", typed = (struct item *)of_other_type());
ROW(filled, "item", typed = (struct item *)memset(malloc(24), 1, 24));
ROW(copied, "item", static struct item model; typed = (struct item *)memcpy(far(24), &model, 24));
ROW(or_else, "item", typed = (struct item *)(malloc(24) ?: block));
ROW(statements, "item", typed = (struct item *)({
                            void *p = far(24);
                            if (!p)
                                abort();
                            p;
                        }));
ROW(last_statement, "item", typed = (struct item *)({
                                kept = block;
                                malloc(24);
                            }));
ROW(never_held, "<untyped>", kept = checked(24));
ROW(held_as_either, "<untyped>", void *p = malloc(24); if (block) unlike = (struct other *)p;
    else typed = (struct item *)p);
#ifdef __cplusplus
#define IMPLICITLY(type) (type)
#else
#define IMPLICITLY(type)
#endif
ROW(implicit, "item", struct item *p = IMPLICITLY(struct item *) far(24); kept = p);

int main(void)
{
    return 0;
}
