// A call may return on another thread, as swapcontext can, so no thread's address is kept across
// one. A live range is a set of runs that no such call divides, and that control enters only
// through their head. An address serves all the runs of its range that it dominates.
#ifndef PROF_PLUGIN_GCC_LIVE_RANGES_H
#define PROF_PLUGIN_GCC_LIVE_RANGES_H

#include "gcc/runs.h"

namespace profpass {

const size_t no_run = SIZE_MAX;

class LiveRanges {
public:
    explicit LiveRanges(const Runs &runs);

    size_t head(size_t run) const;

    // The closest run of the same range that dominates this one, or no_run.
    size_t dominator(size_t run) const;

private:
    size_t head_at_start(basic_block block) const;
    void assign_heads(basic_block block);

    const Runs &runs;
    std::vector<size_t> heads;
    std::set<basic_block> joins; // where different ranges meet
};

} // namespace profpass

#endif
