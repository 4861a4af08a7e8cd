/* The digits of printf's floating-point conversions, exact and without stdio. */
#ifndef PROF_FORMAT_FLOAT_H
#define PROF_FORMAT_FLOAT_H

#include "format/line.h"

enum {
    PROF_FLOAT_FRACTION_BITS = 52,
    PROF_FLOAT_SPECIAL_EXPONENT = 0x7ff,
    PROF_FLOAT_BIAS = 1023,
    PROF_LIMB_DIGITS = 9,
    PROF_LIMB_BASE = 1000000000,
    PROF_LIMB_LIMIT = 88, /* a double has at most 767 significant digits */
};

/* The integer in `limbs`, lowest first, times ten to the power `scale`. */
struct prof_decimal {
    uint32_t limbs[PROF_LIMB_LIMIT];
    int count;
    int scale;
};

static inline uint64_t prof_float_significand(uint64_t bits, int *exponent)
{
    int stored = (int)(bits >> PROF_FLOAT_FRACTION_BITS) & PROF_FLOAT_SPECIAL_EXPONENT;
    uint64_t one = UINT64_C(1) << PROF_FLOAT_FRACTION_BITS;
    uint64_t significand = (bits & (one - 1)) | (stored ? one : 0);
    *exponent = significand ? (stored ? stored : 1) - PROF_FLOAT_BIAS : 0;
    return significand;
}

/* Multiplies the limbs from `first` up, and adds `carry` there. */
static inline void prof_decimal_scale(struct prof_decimal *number, int first, uint32_t factor,
                                      uint64_t carry)
{
    for (int i = first; i < number->count || carry; i++) {
        while (number->count <= i)
            number->limbs[number->count++] = 0;
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)(carry % PROF_LIMB_BASE);
        carry /= PROF_LIMB_BASE;
    }
}

static inline void prof_decimal_set(struct prof_decimal *number, uint64_t bits)
{
    int exponent;
    number->count = 0;
    prof_decimal_scale(number, 0, 1, prof_float_significand(bits, &exponent));
    exponent -= PROF_FLOAT_FRACTION_BITS;
    for (; exponent > 0; exponent--)
        prof_decimal_scale(number, 0, 2, 0);
    for (number->scale = exponent; exponent < 0; exponent++)
        prof_decimal_scale(number, 0, 5, 0);
}

static inline uint32_t prof_power_of_ten(int power)
{
    uint32_t result = 1;
    while (power--)
        result *= 10;
    return result;
}

/* The digit that stands for ten to the power `place`. */
static inline unsigned prof_decimal_digit(const struct prof_decimal *number, int place)
{
    int index = place - number->scale;
    if (index < 0 || index / PROF_LIMB_DIGITS >= number->count)
        return 0;
    uint32_t limb = number->limbs[index / PROF_LIMB_DIGITS];
    return limb / prof_power_of_ten(index % PROF_LIMB_DIGITS) % 10;
}

static inline int prof_decimal_top(const struct prof_decimal *number)
{
    if (!number->count)
        return 0;
    int place = number->scale + number->count * PROF_LIMB_DIGITS - 1;
    while (!prof_decimal_digit(number, place))
        place--;
    return place;
}

/* Rounds half to even. The digits below `place` are left as they were. */
static inline void prof_decimal_round(struct prof_decimal *number, int place)
{
    unsigned next = prof_decimal_digit(number, place - 1);
    bool up = next > 5 || (next == 5 && prof_decimal_digit(number, place) % 2);
    for (int lower = number->scale; next == 5 && !up && lower < place - 1; lower++)
        up = prof_decimal_digit(number, lower);
    if (!up)
        return;
    int index = place - number->scale;
    prof_decimal_scale(number, index / PROF_LIMB_DIGITS, 1,
                       prof_power_of_ten(index % PROF_LIMB_DIGITS));
}

/* Writes the digits from place `top` to place `last`, with the point after place `unit`. */
static inline void prof_line_places(struct prof_line *line, const struct prof_decimal *number,
                                    int top, int unit, int last, bool keep_point)
{
    for (int place = top > unit ? top : unit; place >= last; place--) {
        prof_line_char(line, (char)('0' + prof_decimal_digit(number, place)));
        if (place == unit && (last < unit || keep_point))
            prof_line_char(line, '.');
    }
}

static inline void prof_line_exponent(struct prof_line *line, char letter, int value, size_t least)
{
    prof_line_char(line, letter);
    prof_line_char(line, value < 0 ? '-' : '+');
    prof_line_number(line, (uint64_t)(value < 0 ? -value : value), 10, least);
}

/* A finite number without its sign, in `style` f, e or g. A negative precision is the default. */
static inline void prof_line_float(struct prof_line *line, uint64_t bits, char style, int precision,
                                   bool alternate)
{
    struct prof_decimal number;
    prof_decimal_set(&number, bits);
    int decimals = precision < 0 ? 6 : precision;
    if (style == 'g' && decimals)
        decimals--;
    prof_decimal_round(&number, (style == 'f' ? 0 : prof_decimal_top(&number)) - decimals);

    int top = prof_decimal_top(&number);
    bool scientific = style == 'e' || (style == 'g' && (top < -4 || top > decimals));
    int unit = scientific ? top : 0;
    int last = (style == 'f' ? 0 : top) - decimals;
    while (style == 'g' && !alternate && last < unit && !prof_decimal_digit(&number, last))
        last++;
    prof_line_places(line, &number, top, unit, last, alternate);
    if (scientific)
        prof_line_exponent(line, 'e', top, 2);
}

/* The same for %a, without the 0x. */
static inline void prof_line_hex_float(struct prof_line *line, uint64_t bits, int precision,
                                       bool alternate)
{
    int exponent;
    uint64_t significand = prof_float_significand(bits, &exponent);
    int digits = PROF_FLOAT_FRACTION_BITS / 4;
    for (; precision < 0 && digits && !(significand & 15); digits--)
        significand >>= 4;
    if (precision >= 0 && precision < digits) {
        int shift = 4 * (digits - precision);
        significand += (UINT64_C(1) << (shift - 1)) - 1 + (significand >> shift & 1);
        significand >>= shift;
        digits = precision;
    }
    prof_line_number(line, significand >> 4 * digits, 16, 1);
    if (digits || alternate)
        prof_line_char(line, '.');
    prof_line_number(line, significand & ((UINT64_C(1) << 4 * digits) - 1), 16, (size_t)digits);
    for (; digits < precision; digits++)
        prof_line_char(line, '0');
    prof_line_exponent(line, 'p', exponent, 1);
}

#endif
