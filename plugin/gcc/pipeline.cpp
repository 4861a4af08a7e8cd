#include "gcc/pipeline.h"

#include "gcc/allocators.h"
#include "gcc/counters.h"
#include "gcc/events.h"
#include "gcc/feedback.h"
#include "gcc/loops.h"
#include "gcc/mark_uses.h"
#include "gcc/markers.h"
#include "gcc/marks.h"
#include "gcc/pins.h"
#include "gcc/placeholders.h"
#include "gcc/positions.h"
#include "gcc/probes.h"
#include "gcc/subjects.h"
#include "gcc/tails.h"
#include "gcc/threads.h"
#include "gcc/types.h"
#include "gcc/unwinding.h"

namespace profpass {
namespace {

using Step = void(function *body);

pass_data describe_pass(opt_pass_type type, const char *name)
{
    return {type, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0};
}

template <typename Base> class StepPass : public Base {
public:
    StepPass(const pass_data &data, Step *step) : Base(data, g), data(data), step(step)
    {
    }

    opt_pass *clone() override
    {
        return new StepPass(data, step);
    }

    unsigned execute(function *body) override
    {
        step(body);
        return 0;
    }

private:
    pass_data data;
    Step *step;
};

// Runs while GCC summarises each function for the passes that see the whole program.
class SummaryPass : public ipa_opt_pass_d {
public:
    SummaryPass(const char *name, void (*summarise)())
        : ipa_opt_pass_d(describe_pass(IPA_PASS, name), g, summarise, nullptr, nullptr, nullptr,
                         nullptr, nullptr, 0, nullptr, nullptr)
    {
    }

    opt_pass *clone() override
    {
        return new SummaryPass(name, generate_summary);
    }
};

void instrument(function *body)
{
    std::optional<Subject> subject = subject_of(body->decl);
    if (!subject)
        return;
    follow_wrapper_calls(body);
    report_allocators(body);
    bool marked = has_marks(body);
    bool has_events = subject->is_selected || (marked && subject->probing != PROF_PROBING_NONE);
    // Only the catcher can tell the runtime that a function inlined into it is over.
    if (subject->is_whole && (has_events || subject->probing == PROF_PROBING_SOURCE))
        report_resumptions(body, subject->description);
    if (subject->is_whole && has_events)
        report_entry_and_exit(body, subject->description);
    if (marked)
        instrument_marks(body, *subject);
    if (subject->is_whole)
        insert_at_entry(body, build_marker(subject->description));
}

void tidy_after_inlining(function *body)
{
    settle_types(body);
    merge_markers(body);
}

void prepare_code_motion(function *body)
{
    merge_markers(body);
    disguise_placeholders(body);
}

void prepare_loops(function *body)
{
    reveal_placeholders(body);
    hoist_markers(body);
}

void study_callers(function *)
{
    find_resolvers();
    find_thread_starts();
    find_thread_switches();
}

void lower(function *body)
{
    add_type_events(body);
    lower_markers(body);
    lower_marks(body);
    if (lower_events(body)) {
        mark_virtual_operands_for_renaming(body);
        update_ssa(TODO_update_ssa_only_virtuals);
    }
}

} // namespace

void register_passes(const char *plugin_name)
{
    const pass_positioning_ops before = PASS_POS_INSERT_BEFORE, after = PASS_POS_INSERT_AFTER;
    auto add = [&](pass_positioning_ops position, const char *neighbour, opt_pass *pass) {
        register_pass_info where = {pass, neighbour, 0, position};
        register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &where);
    };
    auto gimple_pass = [](const char *name, Step *step) {
        return new StepPass<gimple_opt_pass>(describe_pass(GIMPLE_PASS, name), step);
    };
    auto unit_pass = [](const char *name, Step *step) {
        return new StepPass<simple_ipa_opt_pass>(describe_pass(SIMPLE_IPA_PASS, name), step);
    };

    add(before, "omplower", gimple_pass("prof_uses", read_mark_uses));
    add(after, "cfg", gimple_pass("prof_suspensions", carry_marks_over_suspensions));
    add(before, "ssa", gimple_pass("prof_instrument", instrument));
    add(after, "release_ssa", gimple_pass("*prof_assembly", note_assembly));
    add(before, "profile_estimate", gimple_pass("prof_merge_early", tidy_after_inlining));
    add(before, "profile_estimate", gimple_pass("*prof_disarm", disarm_placeholders));
    add(after, "profile_estimate", gimple_pass("*prof_rearm", rearm_placeholders));
    add(before, "profile", unit_pass("*prof_hide", hide_from_feedback));
    add(after, "profile", unit_pass("*prof_reveal", reveal_after_feedback));

    add(before, "modref", gimple_pass("*prof_add_side_effect", add_side_effect));
    add(after, "modref", gimple_pass("*prof_remove_side_effect", remove_side_effect));
    add(before, "modref",
        new SummaryPass("*prof_add_side_effect", [] { for_each_body(add_side_effect); }));
    add(after, "modref",
        new SummaryPass("*prof_remove_side_effect", [] { for_each_body(remove_side_effect); }));

    add(after, "simdclone", unit_pass("*prof_callers", study_callers));
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, keep_marks_together, nullptr);
    add(before, "cunrolli", gimple_pass("prof_merge", tidy_after_inlining));
    add(before, "cunrolli", gimple_pass("prof_pins", pin_values_at_marks));
    add(after, "laddress", gimple_pass("prof_motion", prepare_code_motion));
    add(after, "fix_loops", gimple_pass("prof_loops", prepare_loops));
    // That pass may replace malloc and memset by calloc, which forgets the type.
    add(before, "strlen", gimple_pass("prof_types", add_type_events));
    add(before, "tailc", gimple_pass("*prof_excuse", excuse_required_tail_calls));
    add(after, "tailc", gimple_pass("prof_tails", find_hidden_tail_calls));
#if GCCPLUGIN_VERSION_MAJOR >= 15
    add(before, "musttail", gimple_pass("*prof_excuse", excuse_required_tail_calls));
    add(after, "musttail", gimple_pass("prof_musttail", find_required_tail_calls));
#endif
    add(before, "optimized", gimple_pass("prof_lower", lower));
    add(before, "shorten",
        new StepPass<rtl_opt_pass>(describe_pass(RTL_PASS, "prof_probes"), add_probes));
    add(before, "shorten",
        new StepPass<rtl_opt_pass>(describe_pass(RTL_PASS, "*prof_unwinding"), bar_unwinding));
}

} // namespace profpass
