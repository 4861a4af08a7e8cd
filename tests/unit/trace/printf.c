/* The trace's printf against glibc's. */
#include "format/printf.h"
#include "suite.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 2048, ROUNDS = 20000 };

static uint64_t seed = 1;

static uint64_t random_word(void)
{
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return seed;
}

static void random_format(char *format, const char *size, const char *letters)
{
    *format++ = '%';
    for (const char *flag = "-+ #0"; *flag; flag++)
        if (random_word() % 4 == 0)
            *format++ = *flag;
    if (random_word() % 2)
        format += sprintf(format, "%d", (int)(1 + random_word() % 30));
    if (random_word() % 2)
        format += sprintf(format, ".%d", (int)(random_word() % (random_word() % 8 ? 18 : 400)));
    sprintf(format, "%s%c", size, letters[random_word() % strlen(letters)]);
}

static void expect(const char *expected, const char *format, uint64_t word)
{
    char text[TEXT_SIZE];
    struct prof_line line = {text, 0, sizeof text};
    prof_line_format(&line, format, (struct prof_trace_words){&word, 1});
    if (strcmp(prof_line_terminate(&line), expected) != 0)
        ck_abort_msg("%s of %#lx: \"%.200s\", not \"%.200s\"", format, word, text, expected);
}

static double random_double(void)
{
    static const double edges[] = {0,        -0.0,    0.5,    1.5,          2.5,       0.125,
                                   999999.5, 9.99995, 1e-4,   0.0000999999, 1e22,      1e23,
                                   DBL_MAX,  DBL_MIN, 5e-324, INFINITY,     -INFINITY, NAN};
    uint64_t bits = random_word();
    double value;
    memcpy(&value, &bits, sizeof value);
    switch (random_word() % 4) {
    case 0:
        return edges[bits % (sizeof edges / sizeof *edges)];
    case 1:
        return (double)(bits % 100000) / 64;
    case 2:
        return (double)(int32_t)bits / 1000;
    default:
        return value;
    }
}

START_TEST(integers_match)
{
    for (int round = 0; round < ROUNDS; round++) {
        char format[32], expected[TEXT_SIZE];
        uint64_t value = random_word() % 8 ? random_word() >> random_word() % 64 : 0;
        value = random_word() % 2 ? value : -value;
        random_format(format, "l", "diouxX");
        snprintf(expected, sizeof expected, format, value);
        expect(expected, format, value);
    }
}

START_TEST(doubles_match)
{
    for (int round = 0; round < ROUNDS; round++) {
        char format[32], expected[TEXT_SIZE];
        double value = random_double();
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        random_format(format, "", "fFeEgGaA");
        snprintf(expected, sizeof expected, format, value);
        /* With %#g glibc drops zeros that C asks for, where rounding reaches the next power of 10.
         */
        if (!(strchr(format, '#') && strpbrk(format, "gG") &&
              (strstr(expected, "1.e") || strstr(expected, "1.E"))))
            expect(expected, format, bits);
    }
}

START_TEST(any_format_stays_in_its_buffer)
{
    static const char alphabet[] = "%%%*.-0#9hlLdxscfgapnm$\n";
    for (int round = 0; round < ROUNDS; round++) {
        char format[12] = "";
        for (size_t i = 0; i + 1 < sizeof format; i++)
            format[i] = alphabet[random_word() % (sizeof alphabet - 1)];
        const uint64_t words[] = {random_word(), random_word() % 20, random_word()};
        char text[41];
        size_t capacity = 1 + random_word() % (sizeof text - 1);
        text[capacity] = '!';
        struct prof_line line = {text, 0, capacity};
        prof_line_format(&line, format, (struct prof_trace_words){words, random_word() % 4});
        if (line.size > capacity || text[capacity] != '!' || memchr(text, '\n', line.size))
            ck_abort_msg("format \"%s\"", format);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, integers_match);
    tcase_add_test(tests, doubles_match);
    tcase_add_test(tests, any_format_stays_in_its_buffer);
}
