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
    bool mangled;
    const char *base_name;        /* of a difference, as the user gave it */
    const char *source_directory; /* for sources that have moved; or NULL */
    bool no_source;               /* the viewer has no text of them */
    bool colour;
    bool unicode;   /* the locale can show tree lines */
    unsigned width; /* of the terminal; 0 if it is none */
};

typedef bool report_writer(const struct report *report, const struct output *output,
                           struct error *error);

report_writer write_text, write_json, write_csv, write_dot;

/* What -s prints. */
void write_summary(const struct profile *profile, FILE *out);

#endif
