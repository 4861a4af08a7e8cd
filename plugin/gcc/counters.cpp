#include "gcc/counters.h"

#include "abi/module.h"
#include "gcc/assembly.h"
#include "gcc/bases.h"
#include "gcc/callers.h"
#include "gcc/output.h"
#include "gcc/runs.h"
#include "gcc/subjects.h"

namespace profpass {
namespace {

std::string entry_counter;

// A counter, as a memory operand in each syntax. It may use the operand %0.
struct Place {
    std::string att, intel;
    std::vector<Operand> inputs;
};

Place direct_place(const std::string &symbol, size_t offset, const char *percent)
{
    std::string location = symbol + "@tpoff+" + std::to_string(offset);
    return {percent + ("fs:" + location), "fs:" + location, {}};
}

Place shared_place(const std::string &symbol, size_t offset)
{
    std::string location = symbol + "+" + std::to_string(offset);
    return {location + "(%%rip)", "[rip+" + location + "]", {}};
}

Place displaced_place(tree base, size_t offset)
{
    return {std::to_string(offset) + "(%0)", "[%0+" + std::to_string(offset) + "]", {{"r", base}}};
}

gimple *build_update(Place place, tree amount, bool atomic)
{
    std::string text = atomic ? "lock " : "";
    if (!amount)
        return build_assembly(text +
                                  instruction("incq " + place.att, "inc QWORD PTR " + place.intel),
                              {}, place.inputs);
    std::string operand = "%" + std::to_string(place.inputs.size());
    place.inputs.push_back({"re", amount});
    return build_assembly(text + instruction("addq " + operand + "," + place.att,
                                             "add QWORD PTR " + place.intel + "," + operand),
                          {}, place.inputs);
}

// A thread's counters start at zero, so its first call of the function borrows.
std::string count_down_and_attach(const Place &place)
{
    std::string label = ".Lprof_entry" + std::to_string(current_function_funcdef_no);
    return instruction("subq $1," + place.att, "sub QWORD PTR " + place.intel + ",1") + "jc " +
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
            entry_counter = count_down_and_attach(direct_place(symbol, offset, "%"));
        else
            runs.insert(
                run, build_update(direct_place(symbol, offset, "%%"), runs.all[run].amount, false));
    }
}

void count_shared(Runs &runs)
{
    const prof_plan &plan = runs.plan();
    std::string symbol = add_block(plan, PROF_COUNTERS_SHARED);
    for (size_t counter = 0; counter < plan.counter_count; counter++) {
        size_t run = plan.runs[counter];
        Place place = shared_place(symbol, counter * sizeof(uint64_t));
        runs.insert(run, build_update(place, runs.all[run].amount, true));
    }
}

void count_displaced(Runs &runs, bool finds_thread)
{
    Eras eras(runs);
    const prof_plan &plan = runs.plan(weigh_runs(runs, eras, finds_thread));
    std::vector<size_t> users(plan.runs, plan.runs + plan.counter_count);
    std::vector<tree> bases =
        place_bases(runs, eras, users, add_block(plan, PROF_COUNTERS_DISPLACED), finds_thread);
    for (size_t counter = 0; counter < plan.counter_count; counter++) {
        size_t run = plan.runs[counter];
        Place place = displaced_place(bases[counter], counter * sizeof(uint64_t));
        runs.insert(run, build_update(place, runs.all[run].amount, false));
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
