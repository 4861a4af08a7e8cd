/* The structure of demangled C++ names. Any other text is taken apart without harm. */
#ifndef PROF_BASE_CXX_NAME_H
#define PROF_BASE_CXX_NAME_H

#include "base/memory.h"

#include <stdbool.h>

/* A piece of another string. */
struct span {
    const char *start;
    int size;
};

bool spans_equal(struct span left, struct span right);
bool span_is(struct span span, const char *text);

enum bracket { TEMPLATE_ARGUMENTS, PARAMETERS, BRACKET_COUNT };

/* What stands between two "::". Brackets may be absent; parameters include a final "const". */
struct name_part {
    struct span word;
    struct span brackets[BRACKET_COUNT];
};

typedef LIST(struct name_part) name_parts;

/* At least one part, the outermost first. The caller frees the items. */
name_parts split_name(const char *name);

/* The words of the parts from `first` up to `end`, between "::". The caller frees it. */
char *join_words(const name_parts *parts, size_t first, size_t end);

/* Whether the word is a compiler's name for a closure type. */
bool is_closure(struct span word);

/* Leaves out what the programmer did not write: inline and anonymous namespaces, ABI tags, and the
 * standard library's default template arguments. */
void tidy_name(char *name);

/* Names each closure type that `find` knows as it says, and leaves out its "::operator()". `find`
 * is given the type with its scope, and may give NULL. The caller frees the result. */
char *rename_closures(const char *name, const char *(*find)(struct span type, void *context),
                      void *context);

#endif
