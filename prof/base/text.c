#include "base/text.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { ESCAPE_SIZE = 4 };

static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return *code != 0;
    if (*code < 0xc0 || *code > 0xf4)
        return 0;
    size_t size = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < smallest[size] || *code > 0x10ffff || surrogate ? 0 : size;
}

size_t character_size(const char *text)
{
    uint32_t code;
    return decode(text, &code);
}

static size_t printable_size(const char *text)
{
    uint32_t code;
    size_t size = decode(text, &code);
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool reorders_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool noncharacter = code == 0xfffe || code == 0xffff;
    return control || reorders_text || noncharacter ? 0 : size;
}

static char *escape(const char *text, size_t (*acceptable)(const char *))
{
    char *result = reallocate(NULL, strlen(text) + 1, ESCAPE_SIZE);
    char *end = result;
    while (*text) {
        size_t size = acceptable(text);
        if (size)
            end = mempcpy(end, text, size);
        else
            end += snprintf(end, ESCAPE_SIZE + 1, "\\x%02x", (unsigned char)*text);
        text += size ? size : 1;
    }
    *end = '\0';
    return result;
}

char *printable(const char *text)
{
    return escape(text, printable_size);
}

char *valid_utf8(const char *text)
{
    return escape(text, character_size);
}

void write_printable(FILE *out, const char *text)
{
    const char *plain_end = text;
    while (*plain_end >= ' ' && *plain_end <= '~')
        plain_end++;
    fwrite(text, 1, (size_t)(plain_end - text), out);
    if (!*plain_end)
        return;
    char *rest = printable(plain_end);
    fputs(rest, out);
    free(rest);
}

char *hexadecimal(const unsigned char *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    char *text = allocate(2 * size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 0xf];
    }
    return text;
}

bool copy_stream(FILE *from, FILE *to)
{
    char buffer[1 << 16];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, from));)
        if (fwrite(buffer, 1, size, to) != size)
            return false;
    return !ferror(from);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

FILE *text_start(struct text_builder *builder)
{
    builder->stream = open_memstream(&builder->text, &builder->size);
    if (!builder->stream)
        out_of_memory();
    return builder->stream;
}

char *text_finish(struct text_builder *builder)
{
    if (ferror(builder->stream) | fclose(builder->stream))
        out_of_memory();
    return builder->text;
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *directory_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? format_text("%.*s", (int)(slash - path), path) : format_text(".");
}
