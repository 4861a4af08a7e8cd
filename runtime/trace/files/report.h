/* The files that go in the profile's directory, whole or not at all: counts, snaps and dumps. All
 * of this is async-signal-safe, and needs a large stack. */
#ifndef PROF_TRACE_FILES_REPORT_H
#define PROF_TRACE_FILES_REPORT_H

#include "base/text.h"
#include "core/output.h"

#include <stdint.h>

enum { PROF_REPORT_NAME_SIZE = 96 };

struct prof_report {
    struct prof_output output;
    const char *kind; /* for the message that says where it went, or null */
    bool replaces;    /* a file of that name; false until set */
    int error;        /* the first; a negated errno */
};

/* These fail after a message, or silently if PROFDIR is empty. The second names the file
 * KIND.DATE.TIME.PID.SEQ.EXTENSION, and needs the core's lock. */
bool prof_report_open(struct prof_report *report, const char *name);
bool prof_report_open_dump(struct prof_report *report, const char *kind, const char *extension);

void prof_report_write(struct prof_report *report, const void *bytes, size_t size);
/* Control bytes in the result are escaped. */
void prof_report_line(struct prof_report *report, const char *pattern, ...) PROF_PRINTF(2, 3);
bool prof_report_close(struct prof_report *report);

void prof_reports_fork_child(void);

/* In UTC, since finding the local zone is not safe in a signal handler. */
struct prof_date {
    unsigned day;  /* yyyymmdd */
    unsigned time; /* hhmmss */
};

struct prof_date prof_date_now(void);

#endif
