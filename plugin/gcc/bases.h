// Finds the thread's own copy of DISPLACED counters, as seldom as will do.
#ifndef PROF_PLUGIN_GCC_BASES_H
#define PROF_PLUGIN_GCC_BASES_H

#include "gcc/eras.h"

namespace profpass {

// What a counter would cost in each run, with the address that it needs.
std::vector<double> weigh_runs(const Runs &runs, const Eras &eras, bool finds_thread);

// Returns, for each of the runs in `users`, a value that holds the address there. With
// `finds_thread`, the function also starts by making an unknown thread known.
std::vector<tree> place_bases(const Runs &runs, const Eras &eras, const std::vector<size_t> &users,
                              const std::string &symbol, bool finds_thread);

} // namespace profpass

#endif
