#include "compare/threshold.h"

#include "output/style.h"

static int64_t growth_of_view(const struct report *report)
{
    return report->view == VIEW_FLAT ? report->flat.total_time : report_total(report).amount;
}

static bool passes(int64_t growth, int64_t base, double limit)
{
    return isfinite(limit) && growth > 0 && (double)growth * 100 > limit * (double)base;
}

static bool judge_amount(const struct report *report, double limit)
{
    int64_t growth = growth_of_view(report);
    if (!passes(growth, report->whole, limit))
        return true;
    print_error("the view grew by %s, which is over %g%% of the base's total",
                label_amount(report, growth).text, limit);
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

static bool judge_calls(const struct report *report, double limit)
{
    int64_t growth = calls_of_view(report);
    if (!passes(growth, calls_of(report->profile->base), limit))
        return true;
    print_error("the view's calls grew by %s, which is over %g%% of the base's total",
                label_count(report, growth).text, limit);
    return false;
}

bool within_thresholds(const struct report *report, struct thresholds thresholds)
{
    if (!thresholds_are_set(thresholds))
        return true;
    bool amount_fits = judge_amount(report, thresholds.amount);
    return judge_calls(report, thresholds.calls) && amount_fits;
}
