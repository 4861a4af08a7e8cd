#include "lsp/document.h"

#include "base/map.h"
#include "base/text.h"

#include <string.h>

static void adopt(struct document *document, char *bytes, size_t size)
{
    document_free(document);
    *document = (struct document){bytes, .size = size};
    *LIST_APPEND(&document->starts) = 0;
    for (size_t i = 0; (i += strcspn(bytes + i, "\r\n")) < size; i++)
        if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n'))
            *LIST_APPEND(&document->starts) = i + 1;
}

void document_set(struct document *document, const char *bytes, size_t size)
{
    adopt(document, memcpy(allocate(size + 1, 1), bytes, size), size);
}

void document_free(struct document *document)
{
    free(document->bytes);
    free(document->starts.items);
}

struct span document_line(const struct document *document, uint32_t line)
{
    size_t count = document->starts.count;
    size_t start = line < count ? document->starts.items[line] : document->size;
    size_t end = line < count - 1 ? document->starts.items[line + 1] : document->size;
    while (end > start && (document->bytes[end - 1] == '\n' || document->bytes[end - 1] == '\r'))
        end--;
    return (struct span){document->bytes + start, (int)(end - start)};
}

/* Passes over a character, and gives its columns. A byte of another encoding is one character. */
static uint32_t advance(const char **text)
{
    size_t size = character_size(*text);
    *text += size ? size : 1;
    return size == 4 ? 2 : 1;
}

uint32_t columns_of(struct span text)
{
    uint32_t columns = 0;
    for (const char *next = text.start; next < text.start + text.size;)
        columns += advance(&next);
    return columns;
}

static const char *address_of(const struct document *document, struct point point)
{
    struct span line = document_line(document, point.line);
    const char *next = line.start;
    for (uint32_t column = 0; column < point.column && next < line.start + line.size;)
        column += advance(&next);
    return next;
}

void document_replace(struct document *document, struct point from, struct point to,
                      const char *bytes, size_t size)
{
    size_t head = address_of(document, from) - document->bytes;
    size_t end = address_of(document, to) - document->bytes;
    size_t tail = document->size - (end > head ? end : head);
    char *joined = allocate(head + size + tail + 1, 1);
    memcpy(joined, document->bytes, head);
    memcpy(joined + head, bytes, size);
    memcpy(joined + head + size, document->bytes + document->size - tail, tail);
    adopt(document, joined, head + size + tail);
}

static bool is_in_word(unsigned char byte)
{
    return (unsigned)(byte | ' ') - 'a' < 26 || (unsigned)byte - '0' < 10 || byte == '_' ||
           byte == '$' || byte > 0x7f;
}

struct span document_word(const struct document *document, struct point point)
{
    const char *start = address_of(document, point);
    const char *end = start;
    while (start > document->bytes && is_in_word(start[-1]))
        start--;
    while (is_in_word(*end))
        end++;
    return (struct span){start, (int)(end - start)};
}

const char *find_word(struct span text, const char *word)
{
    size_t size = strlen(word);
    const char *end = text.start + text.size;
    for (const char *at = text.start; size && (at = memmem(at, end - at, word, size)); at++)
        if ((at == text.start || !is_in_word(at[-1])) &&
            (at + size == end || !is_in_word(at[size])))
            return at;
    return NULL;
}

/* Only visible ASCII counts, so that a line stays the same through new indentation, and in whatever
 * encoding it was saved. This is FNV-1a. */
static uint64_t *digest_lines(const struct document *document)
{
    uint64_t *digests = allocate(document->starts.count, sizeof *digests);
    for (uint32_t number = 0; number < document->starts.count; number++) {
        struct span line = document_line(document, number);
        uint64_t digest = 0xcbf29ce484222325;
        for (int i = 0; i < line.size; i++)
            if (line.start[i] > ' ' && line.start[i] <= '~')
                digest = (digest ^ (uint64_t)line.start[i]) * 0x100000001b3;
        digests[number] = digest;
    }
    return digests;
}

struct matching {
    uint64_t *old, *new;
    uint32_t old_count, new_count;
    uint32_t *targets; /* by old line */
    bool *taken;       /* by new line */
};

static bool join(struct matching *matching, uint32_t old, uint32_t new)
{
    if (old >= matching->old_count || new >= matching->new_count ||
        matching->targets[old] != NO_LINE || matching->taken[new] ||
        matching->old[old] != matching->new[new])
        return false;
    matching->targets[old] = new;
    return matching->taken[new] = true;
}

static void join_unique_lines(struct matching *matching)
{
    enum { OLD, NEW };
    struct map places = {0}; /* digest, side -> line + 1; NO_LINE if there are several */
    for (uint32_t line = 0; line < matching->old_count; line++) {
        uint32_t *place = map_at(&places, matching->old[line], OLD);
        *place = *place ? NO_LINE : line + 1;
    }
    for (uint32_t line = 0; line < matching->new_count; line++) {
        uint32_t *place = map_at(&places, matching->new[line], NEW);
        *place = *place ? NO_LINE : line + 1;
    }
    for (uint32_t line = 0; line < matching->old_count; line++)
        if (map_get(&places, matching->old[line], OLD) != NO_LINE)
            join(matching, line, map_get(&places, matching->old[line], NEW) - 1);
    map_free(&places);
}

/* Heckel's method: lines that both have just once belong together, and so do the equal neighbours
 * of any that do. It takes linear time, and follows a function that was moved. */
static void join_lines(struct matching *matching)
{
    join_unique_lines(matching);
    uint32_t *targets = matching->targets;
    join(matching, 0, 0);
    for (uint32_t line = 0; line < matching->old_count; line++)
        if (targets[line] != NO_LINE)
            join(matching, line + 1, targets[line] + 1);
    join(matching, matching->old_count - 1, matching->new_count - 1);
    for (uint32_t line = matching->old_count; line--;)
        if (targets[line] != NO_LINE)
            join(matching, line - 1, targets[line] - 1);
}

uint32_t *match_lines(const struct document *old, const struct document *new)
{
    bool same = old->size == new->size &&memcmp(old->bytes, new->bytes, old->size) == 0;
    uint32_t *targets = allocate(old->starts.count, sizeof *targets);
    for (uint32_t line = 0; line < old->starts.count; line++)
        targets[line] = same ? line : NO_LINE;
    if (same)
        return targets;
    struct matching matching = {
        .old = digest_lines(old),
        .new = digest_lines(new),
        .old_count = (uint32_t)old->starts.count,
        .new_count = (uint32_t) new->starts.count,
        .targets = targets,
        .taken = allocate(new->starts.count, sizeof(bool)),
    };
    join_lines(&matching);
    free(matching.old);
    free(matching.new);
    free(matching.taken);
    return targets;
}
