/* A growing command line. profcc lives for one command, so no word is ever freed; like libiberty,
 * on which it is built, it ends when memory runs out. */
#ifndef PROF_DRIVER_WORDS_H
#define PROF_DRIVER_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}. Once a word has been added, items[count] is null. */
struct words {
    const char **items;
    size_t count;
    size_t capacity;
};

/* A fixed list, to be read only. */
#define WORDS(...)                                                                                 \
    ((const struct words){.items = (const char *[]){__VA_ARGS__, NULL},                            \
                          .count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})

void words_add(struct words *words, const char *word);
void words_add_all(struct words *words, const struct words *more);

bool word_starts_with(const char *word, const char *prefix);

/* A pattern that ends with a star stands for every word that starts with the rest of it. */
#define PATTERNS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool word_matches(const char *word, const char *const *patterns);

#endif
