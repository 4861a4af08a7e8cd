#include "lsp/document.h"

#include "base/text.h"

#include <string.h>

static const char *find_byte(const char *start, const char *end, char byte)
{
    const char *found = memchr(start, byte, end - start);
    return found ? found : end;
}

/* Every keystroke comes by here for each line. */
static void add_start(struct document *document, size_t start)
{
    if (document->starts.count < document->starts.capacity)
        document->starts.items[document->starts.count++] = start;
    else
        *LIST_APPEND(&document->starts) = start;
}

/* A line ends with a line feed, a carriage return, or both. */
static void adopt(struct document *document, char *bytes, size_t size)
{
    free(document->bytes);
    document->bytes = bytes;
    document->size = size;
    document->starts.count = 0;
    add_start(document, 0);
    const char *end = bytes + size;
    const char *feed = find_byte(bytes, end, '\n');
    const char *carriage = find_byte(bytes, end, '\r');
    while (feed < end || carriage < end) {
        const char *next = 1 + (carriage + 1 < feed || feed == end ? carriage : feed);
        add_start(document, next - bytes);
        feed = feed < next ? find_byte(next, end, '\n') : feed;
        carriage = carriage < next ? find_byte(next, end, '\r') : carriage;
    }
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
    size_t end = document_line_end(document, line);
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
    char *joined = reallocate(NULL, head + size + tail + 1, 1);
    memcpy(joined, document->bytes, head);
    memcpy(joined + head, bytes, size);
    memcpy(joined + head + size, document->bytes + document->size - tail, tail + 1);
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
