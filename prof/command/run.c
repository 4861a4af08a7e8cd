/* The path of a report: load, analyse, write, judge. */
#include "command/tasks.h"

#include "base/number.h"
#include "command/destination.h"
#include "command/formats.h"
#include "command/inputs.h"
#include "live/control.h"
#include "lsp/lsp.h"
#include "output/heap.h"
#include "viewer/data.h"
#include "viewer/server.h"

#include <unistd.h>

enum { DISPLACED_PERCENT_LIMIT = 10 };

struct findings {
    struct inputs inputs;
    struct report report;
};

static bool analyse(struct findings *findings, const struct request *request)
{
    struct error error;
    if (report_build(&findings->report, &findings->inputs.profile, &request->query, &error))
        return true;
    print_error("%s", error.text);
    return false;
}

static void findings_free(struct findings *findings)
{
    report_free(&findings->report);
    inputs_free(&findings->inputs);
}

static void warn_of_displaced_time(const struct report *report)
{
    const struct profile *profile = report->profile;
    double percent = percent_of(profile->displaced_time, profile->total_time);
    if (report->view == VIEW_FLAT && report->query->flat.rule == RULE_NEIGHBOUR && !profile->base &&
        percent > DISPLACED_PERCENT_LIMIT)
        print_warning("%.0f%% of the time was spent in static functions, and is shown under the "
                      "global functions before them; -g lists them",
                      percent);
}

static void warn_of_endless_pause(const struct profile *profile)
{
    bool has_calls = false;
    for (size_t i = 0; i < profile->processes.count; i++)
        has_calls |= profile->processes.items[i].calls != 0;
    if (profile->recorded & PROF_RECORDED_PAUSES && !profile->base && !profile->interval &&
        !has_calls && !profile->total_time)
        print_warning("nothing was recorded, as the run was paused; moncontrol(1) ends a pause");
}

static void write_remarks(const struct request *request, const struct report *report)
{
    /* A format that holds the samples leaves it to its reader to place them. */
    if (!request->format->needs_everything)
        warn_of_displaced_time(report);
    warn_of_endless_pause(report->profile);
    write_heap_remarks(report);
    if (report->profile->spread.blurred)
        print_warning("a merged profile has only each process's totals; read its inputs to compare "
                      "functions");
    if (report_shows_noise(report) && !report->noise.comparable)
        print_warning(
            "the times of %s do not compare with the base's, which are of %s; calls and bytes do",
            recording_mode(report->profile), recording_mode(report->profile->base));
    if (report->stopped_at)
        print_warning("the backtraces are too many to follow past level %u; their figures are "
                      "exact that far. Try --collapse, --depth or --min-percent",
                      report->stopped_at);
    if (request->summary)
        write_summary(report->profile, stderr);
}

/* On a terminal remarks come last, where they stay in sight. Elsewhere they come first, since a
 * reader such as head may end prof before the report is through. */
static bool write_report(const struct report *report, struct request *request)
{
    if (!open_destination(request))
        return false;
    bool on_terminal = isatty(fileno(request->output.stream));
    if (!on_terminal)
        write_remarks(request, report);
    struct error error;
    bool written = request->format->write(report, &request->output, &error);
    if (!written)
        print_error("%s", error.text);
    if (!close_destination(request) || !written)
        return false;
    if (on_terminal)
        write_remarks(request, report);
    return true;
}

static enum status judge(const struct findings *findings, const struct request *request)
{
    if (!findings->inputs.complete)
        return STATUS_BAD_INPUT;
    if (!thresholds_are_set(request->thresholds))
        return STATUS_DONE;
    return judge_growth(&findings->report, request->thresholds);
}

enum status run_report(struct request *request)
{
    struct findings findings = {0};
    enum status status = STATUS_BAD_INPUT;
    if (load_inputs(&findings.inputs, request) && analyse(&findings, request) &&
        write_report(&findings.report, request))
        status = judge(&findings, request);
    findings_free(&findings);
    return status;
}

static char *load_page_data(void *context, int64_t now)
{
    const struct request *request = context;
    struct findings findings = {0};
    char *data = NULL;
    if (load_inputs(&findings.inputs, request) && analyse(&findings, request)) {
        write_remarks(request, &findings.report);
        data = page_data(&findings.report, &request->output, now);
    }
    findings_free(&findings);
    return data;
}

enum status serve_report(struct request *request)
{
    return serve_viewer(request->port, (struct server_source){load_page_data, request});
}

static bool load_for_editor(const void *context, const char *found, struct profile *profile)
{
    struct request request = *(const struct request *)context;
    if (found)
        request.inputs = (string_list){&found, .count = 1};
    struct inputs inputs = {0};
    bool loaded = load_inputs(&inputs, &request);
    *profile = inputs.profile;
    profile_free(&inputs.base);
    return loaded;
}

enum status serve_to_editor(const struct request *request)
{
    string_list inputs = request->reads_run ? (string_list){0} : request->inputs;
    return serve_editor(
        &(struct lsp_options){inputs, load_for_editor, request, &request->query, &request->output});
}

enum status control_processes(const struct request *request)
{
    return live_carry_out(&request->live) ? STATUS_DONE : STATUS_BAD_INPUT;
}
