#include "gcc/counters.h"

#include "abi/module.h"
#include "gcc/addresses.h"
#include "gcc/assembly.h"
#include "gcc/runs.h"
#include "gcc/subjects.h"
#include "gcc/tables.h"
#include "gcc/threads.h"

namespace profpass {
namespace {

std::string entry_counter;

// A counter, as a memory operand in each syntax. It may use the operand %0.
struct Counter {
    std::string att, intel;
    std::vector<Operand> inputs;
};

Counter direct_counter(const std::string &symbol, size_t offset, const char *percent)
{
    std::string location = symbol + "@tpoff+" + std::to_string(offset);
    return {percent + ("fs:" + location), "fs:" + location, {}};
}

Counter shared_counter(const std::string &symbol, size_t offset)
{
    std::string location = symbol + "+" + std::to_string(offset);
    return {location + "(%%rip)", "[rip+" + location + "]", {}};
}

Counter displaced_counter(tree base, size_t offset)
{
    return {std::to_string(offset) + "(%0)", "[%0+" + std::to_string(offset) + "]", {{"r", base}}};
}

gimple *build_update(Counter operand, tree amount, bool atomic)
{
    std::string text = atomic ? "lock " : "";
    if (!amount)
        return build_assembly(
            text + instruction("incq " + operand.att, "inc QWORD PTR " + operand.intel), {},
            operand.inputs);
    std::string source = "%" + std::to_string(operand.inputs.size());
    operand.inputs.push_back({"re", amount});
    return build_assembly(text + instruction("addq " + source + "," + operand.att,
                                             "add QWORD PTR " + operand.intel + "," + source),
                          {}, operand.inputs);
}

// A thread's counters start at zero, so its first call of the function borrows.
std::string count_down_and_attach(const Counter &operand)
{
    std::string label = ".Lprof_entry" + std::to_string(current_function_funcdef_no);
    return instruction("subq $1," + operand.att, "sub QWORD PTR " + operand.intel + ",1") + "jc " +
           label + "_new\n" + label + ":\n" +
           out_of_line(label + "_new:\ncall " PROF_ATTACH_SYMBOL "\njmp " + label + "\n");
}

std::string add_block(const prof_plan &plan, prof_counter_form form)
{
    return prof_unit_block(output_unit(), &plan, form, DECL_ONE_ONLY(cfun->decl));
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
        size_t offset = counter * sizeof(uint64_t);
        if (runs.all[run].flags & PROF_RUN_COUNTS_DOWN)
            entry_counter = count_down_and_attach(direct_counter(symbol, offset, "%"));
        else
            runs.insert(run, build_update(direct_counter(symbol, offset, "%%"),
                                          runs.all[run].amount, false));
    }
}

void count_shared(Runs &runs)
{
    const prof_plan &plan = runs.plan();
    std::string symbol = add_block(plan, PROF_COUNTERS_SHARED);
    for (size_t counter = 0; counter < plan.counter_count; counter++) {
        size_t run = plan.runs[counter];
        Counter operand = shared_counter(symbol, counter * sizeof(uint64_t));
        runs.insert(run, build_update(operand, runs.all[run].amount, true));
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
        Counter operand = displaced_counter(bases[counter], counter * sizeof(uint64_t));
        runs.insert(run, build_update(operand, runs.all[run].amount, false));
    }
}

bool needs_counters(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    return subject_of(body->decl) || std::any_of(statements.begin(), statements.end(), read_marker);
}

} // namespace

void lower_markers(function *body)
{
    entry_counter.clear();
    if (!needs_counters(body))
        return;
    Runs runs(body);
    prof_counter_form form = counter_form(body->decl);
    bool finds_thread = may_start_thread(body->decl);
    if (!finds_thread && !runs.has_entries())
        return;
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
