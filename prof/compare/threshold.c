#include "compare/threshold.h"

#include "analysis/names.h"
#include "output/style.h"

struct measure {
    int64_t amount;
    int64_t calls;
    bool counted;       /* some of its calls are known */
    bool fully_counted; /* all of them are */
};

enum { NARROWING_STEPS = STEP_OUTGOING | STEP_BACKTRACES | STEP_ROOT | STEP_REMOVE };

/* The tree that holds all that the view is about. It does not depend on the format, nor on how much
 * is shown. The caller frees the steps. */
static struct query query_to_judge(const struct query *asked)
{
    struct query query = {.view = VIEW_TREE,
                          .unit = asked->unit,
                          .by_thread = asked->by_thread,
                          .no_statics = asked->no_statics,
                          .self = asked->self};
    if (asked->view == VIEW_CLASSES && asked->unit == UNIT_TIME)
        query.unit = UNIT_BYTES;
    for (size_t i = 0; i < asked->steps.count; i++) {
        const struct step *step = &asked->steps.items[i];
        if (step->kind & (NARROWING_STEPS | RESHAPING_STEPS))
            *LIST_APPEND(&query.steps) = *step;
    }
    if (count_steps(&query, STEP_BACKTRACES))
        *LIST_APPEND(&query.steps) = (struct step){STEP_DEPTH, .depth = 1};
    if (asked->focus)
        *LIST_APPEND(&query.steps) = (struct step){STEP_OUTGOING, .pattern = asked->focus};
    return query;
}

static struct measure measure_whole(const struct profile *profile)
{
    struct measure measure = {profile->total_time, .counted = true, .fully_counted = true};
    for (uint32_t function = 1; function < profile->functions.count; function++)
        measure.calls += profile_function(profile, function)->calls;
    return measure;
}

static void count_calls(struct measure *measure, const struct report *report)
{
    *measure = (struct measure){measure->amount, .fully_counted = true};
    for (uint32_t number = 1; number < tree_size(report->tree); number++) {
        const struct node *node = tree_node(report->tree, number);
        measure->calls += report_calls(report, number);
        measure->counted |= node->counted;
        measure->fully_counted &=
            node->counted ||
            !function_is(profile_function(report->profile, node->function), FUNCTION_COUNTED);
    }
}

static bool measure_view(struct measure *measure, struct profile *profile,
                         const struct query *query, struct error *error)
{
    bool is_narrowed = count_steps(query, NARROWING_STEPS) || profile->selection.thread;
    *measure = measure_whole(profile);
    if (!is_narrowed && query->unit == UNIT_TIME)
        return true;
    struct report report;
    bool built = report_build(&report, profile, query, error);
    if (built)
        measure->amount = report_total(&report).amount;
    if (built && is_narrowed)
        count_calls(measure, &report);
    report_free(&report);
    return built;
}

/* So that a name as it is shown means the same function on both sides. */
static void share_names(struct profile *difference)
{
    for (uint32_t number = 1; number < difference->base->functions.count; number++) {
        struct function *before = profile_function(difference->base, number);
        function_name(difference, before->counterpart);
        before->names = profile_function(difference, before->counterpart)->names;
    }
}

static bool is_over(int64_t growth, int64_t base, double percent)
{
    return isfinite(percent) && growth > 0 && (double)growth * 100 > percent * (double)base;
}

static enum status judge_amount(const struct report *report, int64_t growth, int64_t base,
                                double limit)
{
    bool is_time = report_weighs_time(report);
    if (isfinite(limit) && is_time && !report->noise.comparable) {
        print_error("--threshold cannot judge the time of %s against that of %s; record both alike",
                    recording_mode(report->profile), recording_mode(report->profile->base));
        return STATUS_BAD_INPUT;
    }
    if (!is_over(growth, base, limit))
        return STATUS_DONE;
    int64_t noise = is_time ? noise_bound(&report->noise, base, growth) : 0;
    if (growth <= noise) {
        print_warning("the view grew by %s, but sampling noise explains up to %s; longer runs "
                      "would tell",
                      label_size(report, growth).text, label_size(report, noise).text);
        return STATUS_DONE;
    }
    print_error("the view grew by %s, which is over %g%% of its %s in the base",
                label_size(report, growth).text, limit, label_size(report, base).text);
    return STATUS_REGRESSION;
}

static enum status judge_calls(struct measure growth, struct measure base, double limit)
{
    bool fully_counted = growth.fully_counted && base.fully_counted;
    if (isfinite(limit) && !fully_counted && !growth.counted && !base.counted) {
        print_error("--calls-threshold: the calls of this view were not counted; record both runs "
                    "with PROFOPTS=tree");
        return STATUS_BAD_INPUT;
    }
    if (isfinite(limit) && !fully_counted)
        print_warning("--calls-threshold judges only those calls of the view that were counted; "
                      "PROFOPTS=tree counts more");
    if (!is_over(growth.calls, base.calls, limit))
        return STATUS_DONE;
    print_error("the view's calls grew by %s, which is over %g%% of its %s in the base",
                label_number((uint64_t)growth.calls).text, limit,
                label_number((uint64_t)base.calls).text);
    return STATUS_REGRESSION;
}

enum status judge_growth(const struct report *report, struct thresholds thresholds)
{
    struct profile *difference = report->profile;
    struct query query = query_to_judge(report->query);
    if (query.steps.count)
        share_names(difference);
    struct measure growth, base;
    struct error error;
    bool measured = measure_view(&growth, difference, &query, &error) &&
                    measure_view(&base, difference->base, &query, &error);
    free(query.steps.items);
    if (!measured) {
        print_error("%s", error.text);
        return STATUS_BAD_INPUT;
    }
    enum status amount = judge_amount(report, growth.amount, base.amount, thresholds.amount);
    enum status calls = judge_calls(growth, base, thresholds.calls);
    return amount > calls ? amount : calls;
}
