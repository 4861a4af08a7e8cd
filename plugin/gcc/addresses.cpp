#include "gcc/addresses.h"

#include "gcc/assembly.h"

namespace profpass {
namespace {

// The rarest run from which an address would reach the run.
size_t cheapest_dominator(const Runs &runs, const LiveRanges &ranges, size_t user)
{
    size_t cheapest = user;
    for (size_t run = user; run != no_run; run = ranges.dominator(run))
        if (!(runs.all[run].flags & PROF_RUN_NO_ROOM) &&
            runs.frequency(run) < runs.frequency(cheapest))
            cheapest = run;
    return cheapest;
}

} // namespace

std::vector<double> weigh_runs(const Runs &runs, const LiveRanges &ranges, bool finds_thread)
{
    const double base_instructions = 3;
    std::vector<double> weights;
    for (size_t run = 0; run < runs.all.size(); run++) {
        bool is_paid_for = finds_thread && ranges.head(run) == 0;
        double base_frequency =
            is_paid_for ? 0 : runs.frequency(cheapest_dominator(runs, ranges, run));
        weights.push_back(runs.frequency(run) + base_instructions * base_frequency);
    }
    return weights;
}

std::vector<tree> provide_addresses(const Runs &runs, const LiveRanges &ranges,
                                    const std::vector<size_t> &users, const std::string &symbol,
                                    bool finds_thread)
{
    std::vector<bool> wanted(runs.all.size());
    wanted[0] = finds_thread;
    for (size_t user : users)
        wanted[cheapest_dominator(runs, ranges, user)] = true;

    std::map<size_t, tree> placed;
    auto base_at = [&](size_t run) {
        auto [known, is_new] = placed.try_emplace(run);
        if (is_new) {
            tree base = known->second = make_ssa_name(uint64_type_node);
            prof_operation operation =
                run == 0 && finds_thread ? PROF_ATTACH_AND_FIND_COUNTERS : PROF_FIND_COUNTERS;
            runs.insert(run, build_operation(operation, base, {}, {symbol}));
        }
        return known->second;
    };
    if (finds_thread)
        base_at(0);
    std::vector<tree> bases;
    for (size_t user : users) {
        size_t earliest = user;
        for (size_t run = user; run != no_run; run = ranges.dominator(run))
            if (wanted[run])
                earliest = run;
        bases.push_back(base_at(earliest));
    }
    return bases;
}

} // namespace profpass
