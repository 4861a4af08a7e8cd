#include "driver/words.h"

#include <libiberty/libiberty.h>
#include <string.h>

void words_add(struct words *words, const char *word)
{
    if (words->count + 2 > words->capacity) {
        words->capacity = 2 * words->capacity + 16;
        words->items = XRESIZEVEC(const char *, words->items, words->capacity);
    }
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_add_all(struct words *words, const struct words *more)
{
    for (size_t index = 0; index < more->count; index++)
        words_add(words, more->items[index]);
}

bool word_starts_with(const char *word, const char *prefix)
{
    return strncmp(word, prefix, strlen(prefix)) == 0;
}

bool word_matches(const char *word, const char *const *patterns)
{
    for (; *patterns; patterns++) {
        size_t last = strlen(*patterns) - 1;
        size_t compared = (*patterns)[last] == '*' ? last : last + 2;
        if (strncmp(word, *patterns, compared) == 0)
            return true;
    }
    return false;
}
