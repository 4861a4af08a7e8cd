/* Numbers and names as people like to read them. */
#ifndef PROF_OUTPUT_STYLE_H
#define PROF_OUTPUT_STYLE_H

#include "output/output.h"

struct label {
    char text[40];
};

enum colour { COLOUR_PLAIN, COLOUR_HOT, COLOUR_WARM, COLOUR_FAINT, COLOUR_STRONG };

/* In a difference, each has a sign. */
struct label label_count(const struct report *report, int64_t count);
struct label label_bytes(const struct report *report, int64_t bytes);
/* In the unit of the report's tree. */
struct label label_amount(const struct report *report, int64_t amount);
struct label label_percent(const struct report *report, int64_t amount);
/* Empty unless counted; with "+" behind it if incomplete. */
struct label label_calls(const struct report *report, bool counted, int64_t calls, bool incomplete);
/* Never with a plus sign. */
struct label label_number(uint64_t number);
struct label label_duration(int64_t time);
struct label label_size(const struct report *report, int64_t amount);

/* What follows a name that has this weight; mostly nothing. */
const char *note_on_weight(const struct report *report, struct weight weight);

/* Widens a column to hold the label and a gap. */
void fit_column(int *width, struct label label);

enum colour colour_of_amount(const struct report *report, int64_t amount);
/* Writes nothing unless the output is coloured. */
void set_colour(const struct output *output, enum colour colour);

/* The name that the options ask for. By default it is the short one if the whole has no room. */
const char *name_within(const struct report *report, const struct output *output, uint32_t function,
                        int room);

/* That of the terminal, or a usual one. */
int line_width(const struct output *output);

/* Writes a function's name, which starts in this column. */
void write_function_name(const struct report *report, const struct output *output,
                         uint32_t function, int column);

#endif
