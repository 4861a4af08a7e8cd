#include "base/text.h"

#include <stdint.h>

size_t prof_length(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

bool prof_equal(const char *left, const char *right)
{
    while (*left && *left == *right) {
        left++;
        right++;
    }
    return *left == *right;
}

bool prof_equal_bytes(const void *left, const void *right, size_t size)
{
    for (size_t index = 0; index < size; index++)
        if (((const char *)left)[index] != ((const char *)right)[index])
            return false;
    return true;
}

const char *prof_base_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/')
            name = path + 1;
    return name;
}

struct formatter {
    char *buffer;
    size_t size;
    size_t length; /* may exceed the size */
    const char *pattern;
    va_list arguments;
};

struct conversion {
    bool left_aligned;
    bool zero_padded;
    bool wide;
    size_t width;
    size_t precision;
};

static void put(struct formatter *formatter, char character, size_t times)
{
    for (; times; times--, formatter->length++)
        if (formatter->length + 1 < formatter->size)
            formatter->buffer[formatter->length] = character;
}

static void put_field(struct formatter *formatter, const struct conversion *conversion,
                      const char *prefix, const char *text, size_t length)
{
    size_t used = prof_length(prefix) + length;
    size_t padding = conversion->width > used ? conversion->width - used : 0;
    bool zeros = conversion->zero_padded && !conversion->left_aligned;
    put(formatter, ' ', zeros || conversion->left_aligned ? 0 : padding);
    for (; *prefix; prefix++)
        put(formatter, *prefix, 1);
    put(formatter, '0', zeros ? padding : 0);
    for (size_t index = 0; index < length; index++)
        put(formatter, text[index], 1);
    put(formatter, ' ', conversion->left_aligned ? padding : 0);
}

static void put_number(struct formatter *formatter, const struct conversion *conversion,
                       const char *prefix, uint64_t number, unsigned base)
{
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits;
    do {
        digits[--start] = "0123456789abcdef"[number % base];
        number /= base;
    } while (number);
    put_field(formatter, conversion, prefix, digits + start, sizeof digits - start);
}

static void put_signed(struct formatter *formatter, const struct conversion *conversion)
{
    int64_t number = conversion->wide ? va_arg(formatter->arguments, int64_t)
                                      : va_arg(formatter->arguments, int);
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    put_number(formatter, conversion, number < 0 ? "-" : "", magnitude, 10);
}

static void put_unsigned(struct formatter *formatter, const struct conversion *conversion,
                         unsigned base)
{
    uint64_t number = conversion->wide ? va_arg(formatter->arguments, uint64_t)
                                       : va_arg(formatter->arguments, unsigned);
    put_number(formatter, conversion, "", number, base);
}

static void put_string(struct formatter *formatter, const struct conversion *conversion)
{
    const char *text = va_arg(formatter->arguments, const char *);
    if (!text)
        text = "(null)";
    size_t length = 0;
    while (length < conversion->precision && text[length])
        length++;
    put_field(formatter, conversion, "", text, length);
}

static bool accept(struct formatter *formatter, char character)
{
    if (*formatter->pattern != character)
        return false;
    formatter->pattern++;
    return true;
}

static size_t read_size(struct formatter *formatter)
{
    if (accept(formatter, '*')) {
        int size = va_arg(formatter->arguments, int);
        return size < 0 ? 0 : (size_t)size;
    }
    size_t size = 0;
    while (*formatter->pattern >= '0' && *formatter->pattern <= '9')
        size = size * 10 + (size_t)(*formatter->pattern++ - '0');
    return size;
}

static struct conversion read_conversion(struct formatter *formatter)
{
    struct conversion conversion = {.left_aligned = accept(formatter, '-')};
    conversion.zero_padded = accept(formatter, '0');
    conversion.width = read_size(formatter);
    conversion.precision = accept(formatter, '.') ? read_size(formatter) : SIZE_MAX;
    while (accept(formatter, 'l') || accept(formatter, 'z'))
        conversion.wide = true;
    return conversion;
}

static void convert(struct formatter *formatter)
{
    struct conversion conversion = read_conversion(formatter);
    if (accept(formatter, 's')) {
        put_string(formatter, &conversion);
    } else if (accept(formatter, 'd')) {
        put_signed(formatter, &conversion);
    } else if (accept(formatter, 'u')) {
        put_unsigned(formatter, &conversion, 10);
    } else if (accept(formatter, 'x')) {
        put_unsigned(formatter, &conversion, 16);
    } else if (accept(formatter, 'p')) {
        put_number(formatter, &conversion, "0x", (uintptr_t)va_arg(formatter->arguments, void *),
                   16);
    } else if (accept(formatter, 'c')) {
        char character = (char)va_arg(formatter->arguments, int);
        put_field(formatter, &conversion, "", &character, 1);
    } else {
        accept(formatter, '%');
        put(formatter, '%', 1);
    }
}

size_t prof_format_list(char *buffer, size_t size, const char *pattern, va_list arguments)
{
    struct formatter formatter = {.buffer = buffer, .size = size, .pattern = pattern};
    va_copy(formatter.arguments, arguments);
    while (*formatter.pattern) {
        if (accept(&formatter, '%'))
            convert(&formatter);
        else
            put(&formatter, *formatter.pattern++, 1);
    }
    va_end(formatter.arguments);
    if (size)
        buffer[formatter.length < size ? formatter.length : size - 1] = '\0';
    return formatter.length;
}

size_t prof_format(char *buffer, size_t size, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    size_t length = prof_format_list(buffer, size, pattern, arguments);
    va_end(arguments);
    return length;
}
