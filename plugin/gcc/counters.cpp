#include "gcc/counters.h"

#include "gcc/addresses.h"
#include "gcc/assembly.h"
#include "gcc/runs.h"
#include "gcc/subjects.h"
#include "gcc/tables.h"
#include "gcc/threads.h"

namespace profpass {
namespace {

std::string entry_counter;
Inheritance inheritance;

gimple *build_update(prof_operation increment, prof_operation add, const Address &counter,
                     tree amount, std::vector<tree> inputs = {})
{
    if (amount)
        inputs.push_back(amount);
    return build_operation(amount ? add : increment, NULL_TREE, inputs, counter);
}

std::string add_block(const prof_plan &plan, prof_counter_form form)
{
    prof_unit_block block =
        prof_unit_add_block(output_unit(), &plan, form, DECL_ONE_ONLY(cfun->decl));
    if (plan.inherits)
        inheritance[DECL_UID(cfun->decl)] = block.entries;
    return block.symbol;
}

void count_directly(Runs &runs, bool finds_thread)
{
    if (finds_thread)
        runs.all[0].flags =
            (runs.all[0].flags & ~PROF_RUN_NO_ROOM) | PROF_RUN_PINNED | PROF_RUN_COUNTS_DOWN;
    const prof_plan &plan = runs.plan();
    std::string symbol = add_block(plan, PROF_COUNTERS_DIRECT);
    for (size_t counter = 0; counter < plan.counter_count; counter++) {
        size_t run = plan.runs[counter];
        Address address = {symbol, counter * sizeof(uint64_t)};
        if (runs.all[run].flags & PROF_RUN_COUNTS_DOWN)
            entry_counter = operation_text(PROF_COUNT_DOWN_AT_ENTRY, PROF_NOTATION_PLAIN, address);
        else
            runs.insert(run, build_update(PROF_INCREMENT_DIRECT, PROF_ADD_DIRECT, address,
                                          runs.all[run].amount));
    }
}

void count_shared(Runs &runs)
{
    const prof_plan &plan = runs.plan();
    std::string symbol = add_block(plan, PROF_COUNTERS_SHARED);
    for (size_t counter = 0; counter < plan.counter_count; counter++) {
        size_t run = plan.runs[counter];
        runs.insert(run, build_update(PROF_INCREMENT_SHARED, PROF_ADD_SHARED,
                                      {symbol, counter * sizeof(uint64_t)}, runs.all[run].amount));
    }
}

void count_displaced(Runs &runs, bool finds_thread)
{
    LiveRanges ranges(runs);
    const prof_plan &plan = runs.plan(weigh_runs(runs, ranges, finds_thread));
    std::vector<size_t> users(plan.runs, plan.runs + plan.counter_count);
    std::vector<tree> bases = provide_addresses(
        runs, ranges, users, add_block(plan, PROF_COUNTERS_DISPLACED), finds_thread);
    for (size_t counter = 0; counter < plan.counter_count; counter++) {
        size_t run = plan.runs[counter];
        runs.insert(run, build_update(PROF_INCREMENT_DISPLACED, PROF_ADD_DISPLACED,
                                      {"", counter * sizeof(uint64_t)}, runs.all[run].amount,
                                      {bases[counter]}));
    }
}

bool changes_tallies(const gimple *statement)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    return callee ? inheritance[DECL_UID(callee)].has_value() : read_marker(statement).has_value();
}

bool needs_counters(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    return subject_of(body->decl) ||
           std::any_of(statements.begin(), statements.end(), changes_tallies);
}

// GCC compiles callees first where it can. Call once the function's own calls have been noted.
bool may_inherit(tree declaration)
{
    cgraph_node *node = cgraph_node::get(declaration);
    return optimize && !TREE_PUBLIC(declaration) && !node->has_aliases_p() &&
           counter_form(declaration) != PROF_COUNTERS_SHARED &&
           !inheritance.count(DECL_UID(declaration));
}

} // namespace

void lower_markers(function *body)
{
    entry_counter.clear();
    if (!needs_counters(body))
        return;
    Runs runs(body, inheritance);
    prof_counter_form form = counter_form(body->decl);
    bool finds_thread = may_start_thread(body->decl);
    if (!finds_thread && !runs.has_entries())
        return;
    if (!finds_thread && may_inherit(body->decl))
        runs.all[0].flags |= PROF_RUN_INHERITED;
    if (form == PROF_COUNTERS_DIRECT)
        count_directly(runs, finds_thread);
    else if (form == PROF_COUNTERS_SHARED)
        count_shared(runs);
    else
        count_displaced(runs, finds_thread);
}

std::string take_entry_counter()
{
    std::string text;
    text.swap(entry_counter);
    return text;
}

} // namespace profpass
