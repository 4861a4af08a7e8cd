/* Counts the different words among 300,000, more slowly than it should. See docs/tutorial.md. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 65536, WORDS = 300000, VOCABULARY = 20000, LENGTH = 8 };

struct entry {
    struct entry *next;
    long uses;
    char word[LENGTH];
};

static struct entry *buckets[BUCKETS];
static long different;

static unsigned hash(const char *word)
{
    unsigned sum = 0;
    while (*word)
        sum = sum + (unsigned char)*word++;
    return sum % BUCKETS;
}

static int same_word(const struct entry *entry, const char *word)
{
    return strcmp(entry->word, word) == 0;
}

__attribute__((noinline)) void count_word(const char *word)
{
    struct entry **link = &buckets[hash(word)];
    while (*link && !same_word(*link, word))
        link = &(*link)->next;
    if (!*link) {
        struct entry *entry = calloc(1, sizeof *entry);
        if (!entry)
            abort();
        memcpy(entry->word, word, LENGTH);
        *link = entry;
        different++;
    }
    (*link)->uses++;
}

static void spell(char *word, long number)
{
    for (int letter = 0; letter < 4; letter++, number /= 26)
        word[letter] = (char)('a' + number % 26);
}

int main(void)
{
    for (long index = 0; index < WORDS; index++) {
        char word[LENGTH] = "";
        spell(word, index * 7919 % VOCABULARY);
        count_word(word);
    }
    printf("%ld different words\n", different);
}
