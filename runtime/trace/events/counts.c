#include "trace/events/counts.h"

#include "core/process.h"
#include "core/thread.h"
#include "trace/events/definition.h"
#include "trace/files/report.h"

static uint64_t total_of(uint32_t counter)
{
    uint64_t total = 0;
    for (const struct prof_thread *record = prof_threads(); record; record = record->next) {
        const struct prof_trace_thread *thread = __atomic_load_n(&record->trace, __ATOMIC_ACQUIRE);
        const _Atomic uint64_t *counters = thread ? PROF_LOAD(thread->counters) : NULL;
        if (counters)
            total += PROF_LOAD(counters[counter]);
    }
    return total;
}

static void write_tracepoint(struct prof_report *report, const struct prof_definition *point)
{
    prof_report_line(report, "%s.%u %lu %s:%u \"%s\"", point->label.component, point->label.number,
                     total_of(point->counter), point->file, point->line, point->label.text);
}

void prof_trace_write_counts(void)
{
    /* After an exec that failed, the process has a file already. */
    static char name[PROF_REPORT_NAME_SIZE];
    static int owner;
    if (owner != prof_process.id)
        prof_format(name, sizeof name, "Counts.%d.txt", prof_process.id);
    struct prof_report report;
    if (!prof_report_open(&report, name))
        return;
    report.replaces = owner == prof_process.id;
    bool counted[PROF_TRACE_TRACEPOINT] = {false, false};
    for (uint32_t id = 1; id <= prof_definition_count(); id++) {
        const struct prof_definition *definition = prof_definition(id);
        if (definition->label.subject != PROF_TRACE_TRACEPOINT)
            counted[definition->label.subject] |= definition->counted;
        else if (definition->counted)
            write_tracepoint(&report, definition);
    }
    if (counted[PROF_TRACE_FUNCTION]) {
        prof_report_line(&report, "mt.0 %lu entries", total_of(PROF_COUNTER_METHODS));
        prof_report_line(&report, "mt.1 %lu exits", total_of(PROF_COUNTER_METHODS + 1));
    }
    if (counted[PROF_TRACE_MARK])
        prof_report_line(&report, "mark.0 %lu marks", total_of(PROF_COUNTER_MARKS));
    if (total_of(PROF_COUNTER_MARKS + 1))
        prof_report_line(&report, "mark.1 %lu ends of scopes", total_of(PROF_COUNTER_MARKS + 1));
    if (!prof_report_close(&report))
        return;
    owner = prof_process.id;
    prof_format(name, sizeof name, "%s", prof_base_name(report.output.path));
}
