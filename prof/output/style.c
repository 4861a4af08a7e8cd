#include "output/style.h"

#include "analysis/idle.h"
#include "analysis/names.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { USUAL_WIDTH = 120, HOT_PERCENT = 20, WARM_PERCENT = 5 };

static const char *sign_of(const struct report *report, int64_t amount)
{
    if (amount < 0)
        return "-";
    return amount && report->profile->base ? "+" : "";
}

static struct label group_digits(const char *sign, uint64_t number)
{
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    struct label label = {{0}};
    char *end = stpcpy(label.text, sign);
    for (int i = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return label;
}

struct label label_number(uint64_t number)
{
    return group_digits("", number);
}

struct label label_count(const struct report *report, int64_t count)
{
    return group_digits(sign_of(report, count), magnitude(count));
}

struct label label_calls(const struct report *report, bool counted, int64_t calls, bool incomplete)
{
    struct label label = {{0}};
    if (counted)
        snprintf(label.text, sizeof label.text, "%.32s%s", label_count(report, calls).text,
                 incomplete ? "+" : "");
    return label;
}

/* Three significant digits, in the largest unit that leaves a whole part. */
static struct label scale(const char *sign, uint64_t amount, double step, const char *const *units)
{
    double value = (double)amount;
    size_t unit = 0;
    for (; units[unit + 1] && value >= 999.5; unit++)
        value /= step;
    int decimals = unit ? (value < 99.95) + (value < 9.995) : 0;
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%.*f%s%s", sign, decimals, value, amount ? " " : "",
             amount ? units[unit] : "");
    return label;
}

static const char *const byte_units[] = {"B", "KiB", "MiB", "GiB", "TiB", NULL};
static const char *const time_units[] = {"ns", "us", "ms", "s", NULL};

struct label label_bytes(const struct report *report, int64_t bytes)
{
    return scale(sign_of(report, bytes), magnitude(bytes), 1024, byte_units);
}

struct label label_duration(int64_t time)
{
    return scale("", magnitude(time), 1000, time_units);
}

struct label label_size(const struct report *report, int64_t amount)
{
    return report_weighs_time(report) ? label_duration(amount)
                                      : scale("", magnitude(amount), 1024, byte_units);
}

struct label label_amount(const struct report *report, int64_t amount)
{
    if (!report_weighs_time(report))
        return label_bytes(report, amount);
    return scale(sign_of(report, amount), magnitude(amount), 1000, time_units);
}

const char *note_on_weight(const struct report *report, struct weight weight)
{
    if (weight_is_idle(weight))
        return "  [idle]";
    return report_shows_noise(report) && is_beyond_noise(&report->noise, weight)
               ? "  [beyond noise]"
               : "";
}

struct label label_percent(const struct report *report, int64_t amount)
{
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%.1f%%", sign_of(report, amount),
             fabs(percent_of(amount, report->whole)));
    return label;
}

void fit_column(int *width, struct label label)
{
    int needed = (int)strlen(label.text) + 2;
    if (needed > *width)
        *width = needed;
}

enum colour colour_of_amount(const struct report *report, int64_t amount)
{
    double percent = fabs(percent_of(amount, report->whole));
    if (percent >= HOT_PERCENT)
        return COLOUR_HOT;
    return percent >= WARM_PERCENT ? COLOUR_WARM : COLOUR_PLAIN;
}

void set_colour(const struct output *output, enum colour colour)
{
    static const char *const sequences[] = {
        [COLOUR_PLAIN] = "\033[0m",   [COLOUR_HOT] = "\033[0;31m",   [COLOUR_WARM] = "\033[0;33m",
        [COLOUR_FAINT] = "\033[0;2m", [COLOUR_STRONG] = "\033[0;1m",
    };
    if (output->colour)
        fputs(sequences[colour], output->stream);
}

const char *name_within(const struct report *report, const struct output *output, uint32_t function,
                        int room)
{
    if (output->mangled)
        return profile_function(report->profile, function)->key.name;
    if (output->full_names)
        return profile_demangled_name(report->profile, function);
    return function_name_within(report->profile, function, room < 0 ? 0 : (size_t)room);
}

int line_width(const struct output *output)
{
    return output->width ? (int)output->width : USUAL_WIDTH;
}

void write_function_name(const struct report *report, const struct output *output,
                         uint32_t function, int column)
{
    write_printable(output->stream,
                    name_within(report, output, function, line_width(output) - column));
}
