/* --threshold and --calls-threshold: an exit status that says a run is worse than its base. */
#include "command/extension.h"
#include "output/style.h"

#include <math.h>
#include <string.h>

enum { AMOUNT, CALLS };

static double limits[] = {[AMOUNT] = INFINITY, [CALLS] = INFINITY};

static int64_t growth_of_view(const struct report *report)
{
    return report->view == VIEW_FLAT ? report->flat.total_time : report_total(report).amount;
}

static bool passes(int64_t growth, int64_t base, double limit)
{
    return isfinite(limit) && growth > 0 && (double)growth * 100 > limit * (double)base;
}

static bool judge_amount(const struct report *report)
{
    int64_t growth = growth_of_view(report);
    if (!passes(growth, report->whole, limits[AMOUNT]))
        return true;
    print_error("the view grew by %s, which is over %g%% of the base's total",
                label_amount(report, growth).text, limits[AMOUNT]);
    return false;
}

static int64_t calls_of(const struct profile *profile)
{
    int64_t calls = 0;
    for (uint32_t function = 1; function < profile->functions.count; function++)
        calls += profile_function(profile, function)->calls;
    return calls;
}

static int64_t calls_of_view(const struct report *report)
{
    if (report->view == VIEW_FLAT || report->graph.only_self)
        return calls_of(report->profile);
    int64_t calls = 0;
    for (uint32_t node = 1; node < tree_size(report->tree); node++)
        if (!report->tree->inverted || tree_node(report->tree, node)->parent == TREE_ROOT)
            calls += tree_merged_calls(report->tree, node);
    return calls;
}

static bool judge_calls(const struct report *report)
{
    int64_t growth = calls_of_view(report);
    if (!passes(growth, calls_of(report->profile->base), limits[CALLS]))
        return true;
    print_error("the view's calls grew by %s, which is over %g%% of the base's total",
                label_count(report, growth).text, limits[CALLS]);
    return false;
}

static enum status judge(const struct report *report)
{
    bool amount_fits = judge_amount(report);
    return judge_calls(report) && amount_fits ? STATUS_DONE : STATUS_REGRESSION;
}

static bool set_limit(struct request *request, const struct option_entry *option,
                      const char *argument, struct error *error)
{
    char *end;
    double percent = strtod(argument, &end);
    if (end == argument || (*end && strcmp(end, "%") != 0) || !isfinite(percent) || percent < 0)
        return FAIL(error, "'%s' is not a percentage of 0 or more", argument);
    limits[option->value] = percent;
    request->judge = judge;
    return true;
}

static const struct option_entry options[] = {
    {.name = "threshold",
     .argument = "P",
     .help = "exit with 3 if the view's time or bytes grew by over P% of the base's total",
     .apply = set_limit,
     .value = AMOUNT},
    {.name = "calls-threshold",
     .argument = "P",
     .help = "the same for calls, which have no noise",
     .apply = set_limit,
     .value = CALLS},
    {0},
};

PROF_EXTENSION(threshold, .heading = "With --diff", .rank = 46, .options = options);
