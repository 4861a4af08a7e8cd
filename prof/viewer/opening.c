#include "viewer/opening.h"

#include "analysis/match.h"
#include "viewer/tree_data.h"

#include <inttypes.h>

static const char *kind_of(const struct report *report)
{
    switch (report->view) {
    case VIEW_FLAT:
        return "flat";
    case VIEW_GRAPH:
        return "graph";
    case VIEW_CLASSES:
        return "classes";
    case VIEW_LOCKS:
        return "locks";
    default:
        return "tree";
    }
}

static uint32_t centre_of(const struct report *report)
{
    for (size_t i = 0; report->query->focus && i < report->graph.nodes.count; i++)
        if (report->graph.nodes.items[i].in_focus)
            return report->graph.nodes.items[i].function;
    return 0;
}

static void write_fold(FILE *out, struct profile *profile, const char *pattern)
{
    struct error error;
    bool *folded = match_functions(profile, pattern, &error);
    fputc('[', out);
    write_page_text(out, pattern);
    fputs(",[", out);
    const char *separator = "";
    for (uint32_t function = 1; folded && function < profile->functions.count; function++) {
        if (!folded[function])
            continue;
        fprintf(out, "%s%" PRIu32, separator, function);
        separator = ",";
    }
    fputs("]]", out);
    free(folded);
}

static void write_lens(FILE *out, const struct report *report)
{
    const struct query *query = report->query;
    const char *group = "";
    const char *separator = "";
    fputs(",\"folds\":[", out);
    for (size_t i = 0; i < query->steps.count; i++) {
        const struct step *step = &query->steps.items[i];
        if (step->kind == STEP_GROUP)
            group = grouping_names[step->grouping];
        if (step->kind != STEP_FOLD)
            continue;
        fputs(separator, out);
        write_fold(out, report->profile, step->pattern);
        separator = ",";
    }
    fprintf(out, "],\"group\":\"%s\",\"ownCode\":%s", group,
            count_steps(query, STEP_OWN_CODE) ? "true" : "false");
}

/* Whether the page's own switches give the same, which is far smaller than carrying the result. The
 * page folds, then takes its own code, then groups. */
static bool switches_suffice(const struct query *query)
{
    for (size_t i = 1; i < query->steps.count; i++) {
        enum step_kind before = query->steps.items[i - 1].kind;
        if (before == STEP_HOTSPOTS ||
            (query->steps.items[i].kind == STEP_FOLD && before != STEP_FOLD))
            return false;
    }
    return !count_steps(query, ~(RESHAPING_STEPS | STEP_HOTSPOTS)) && !query->focus &&
           !query->no_statics;
}

static bool is_graph_of_all_calls(const struct report *report)
{
    struct callers callers = {0};
    bool exact = report->view == VIEW_GRAPH && report->tree &&
                 report_find_callers(report, STEP_MIN_PERCENT, &callers);
    callers_free(&callers);
    return exact;
}

void write_page_opening(FILE *out, const struct report *report)
{
    const struct query *query = report->query;
    bool is_standard = switches_suffice(query);
    bool hot_spots = is_standard && count_steps(query, STEP_HOTSPOTS);
    enum tree_unit unit =
        report->view == VIEW_CLASSES && query->unit == UNIT_TIME ? UNIT_BYTES : query->unit;
    fprintf(out, "{\"kind\":\"%s\",\"unit\":\"%s\",\"statics\":%s,\"subject\":%" PRIu32,
            hot_spots ? "hotspots" : kind_of(report), page_unit_name(unit),
            query->no_statics ? "false" : "true", centre_of(report));
    fprintf(out, ",\"byThread\":%s", query->by_thread ? "true" : "false");
    fprintf(out, ",\"hasAllCalls\":%s", is_graph_of_all_calls(report) ? "true" : "false");
    write_lens(out, report);
    fputs(",\"given\":", out);
    if (is_standard || report->view & (VIEW_FLAT | VIEW_LOCKS))
        fputs("null", out);
    else
        write_page_tree(out, report);
    fputc('}', out);
}
