/* Writers of reports. None reports a failure of its stream; the caller checks that at the end. */
#ifndef PROF_OUTPUT_OUTPUT_H
#define PROF_OUTPUT_OUTPUT_H

#include "analysis/report.h"

#include <stdio.h>

enum address_base { ADDRESS_NONE, ADDRESS_OCTAL, ADDRESS_HEXADECIMAL };

struct output {
    FILE *stream;
    bool no_heading;
    enum address_base addresses;
    bool full_names;
    bool colour;
    bool unicode;   /* the locale can show tree lines */
    unsigned width; /* of the terminal; 0 if it is none */
};

bool write_text(const struct report *report, const struct output *output, struct error *error);
bool write_json(const struct report *report, const struct output *output, struct error *error);
bool write_csv(const struct report *report, const struct output *output, struct error *error);
bool write_dot(const struct report *report, const struct output *output, struct error *error);

/* What -s prints. */
void write_summary(const struct profile *profile, FILE *out);

#endif
