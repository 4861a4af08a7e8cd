// Finds the thread's own copy of DISPLACED counters, as seldom as will do.
#ifndef PROF_PLUGIN_GCC_ADDRESSES_H
#define PROF_PLUGIN_GCC_ADDRESSES_H

#include "gcc/live_ranges.h"

namespace profpass {

// What a counter would cost in each run, with the address that it needs.
std::vector<double> weigh_runs(const Runs &runs, const LiveRanges &ranges, bool finds_thread);

// Returns, for each of the runs in `users`, a value that holds the address there. With
// `finds_thread`, the function also starts by making an unknown thread known.
std::vector<tree> provide_addresses(const Runs &runs, const LiveRanges &ranges,
                                    const std::vector<size_t> &users, const std::string &symbol,
                                    bool finds_thread);

} // namespace profpass

#endif
