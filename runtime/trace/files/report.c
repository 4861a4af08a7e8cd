#include "trace/files/report.h"

#include "arch/system.h"
#include "base/message.h"
#include "base/write.h"
#include "core/process.h"
#include "format/event.h"

#include <time.h>

enum { SECONDS_A_DAY = 24 * 60 * 60 };

static unsigned dump_count;

static unsigned days_in_month(unsigned year, unsigned month)
{
    static const unsigned char days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month] + (month == 1 && is_leap);
}

struct prof_date prof_date_now(void)
{
    uint64_t now = prof_read_clock(CLOCK_REALTIME) / PROF_SECOND;
    unsigned seconds = (unsigned)(now % SECONDS_A_DAY);
    unsigned day = (unsigned)(now / SECONDS_A_DAY);
    unsigned months = 1970 * 12;
    for (; day >= days_in_month(months / 12, months % 12); months++)
        day -= days_in_month(months / 12, months % 12);
    return (struct prof_date){months / 12 * 10000 + (months % 12 + 1) * 100 + day + 1,
                              seconds / 3600 * 10000 + seconds / 60 % 60 * 100 + seconds % 60};
}

static bool complain(const struct prof_report *report)
{
    prof_message("cannot write %s: %s", report->output.path, prof_error_text(report->error));
    return false;
}

bool prof_report_open(struct prof_report *report, const char *name)
{
    if (!prof_process.writes_profile || !prof_process_is_own())
        return false;
    report->kind = NULL;
    report->replaces = false;
    report->error = prof_output_open(&report->output, name);
    return !report->error || complain(report);
}

bool prof_report_open_dump(struct prof_report *report, const char *kind, const char *extension)
{
    char name[PROF_REPORT_NAME_SIZE];
    struct prof_date now = prof_date_now();
    prof_format(name, sizeof name, "%s.%08u.%06u.%d.%04u.%s", kind, now.day, now.time,
                prof_process.id, ++dump_count, extension);
    if (!prof_report_open(report, name))
        return false;
    report->kind = kind;
    return true;
}

void prof_report_write(struct prof_report *report, const void *bytes, size_t size)
{
    if (!report->error)
        report->error = prof_write_all(report->output.descriptor, bytes, size);
}

void prof_report_line(struct prof_report *report, const char *pattern, ...)
{
    char text[PROF_LINE_LIMIT];
    va_list arguments;
    va_start(arguments, pattern);
    prof_format_list(text, sizeof text, pattern, arguments);
    va_end(arguments);
    char visible[PROF_LINE_LIMIT];
    struct prof_line line = {visible, 0, sizeof visible};
    prof_line_visible(&line, text);
    prof_line_end(&line);
    prof_report_write(report, line.data, line.size);
}

bool prof_report_close(struct prof_report *report)
{
    if (report->error)
        prof_output_discard(&report->output);
    else
        report->error = prof_output_commit(&report->output, report->replaces);
    if (report->error)
        return complain(report);
    if (report->kind)
        prof_message("wrote %s", report->output.path);
    return true;
}

void prof_reports_fork_child(void)
{
    dump_count = 0;
}
