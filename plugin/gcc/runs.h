// Divides a function into the runs of common/flow.h, and plans its counters.
#ifndef PROF_PLUGIN_GCC_RUNS_H
#define PROF_PLUGIN_GCC_RUNS_H

#include "gcc/gcc.h"

#include "common/flow.h"
#include "gcc/markers.h"

namespace profpass {

using Additions = std::vector<std::pair<prof_tally, int32_t>>;

struct Run {
    basic_block block;
    gimple *start;  // the run's code goes before this; null if it has no room
    unsigned flags; // enum prof_run_flag
    bool may_be_on_new_thread;
    // If not null, the run is only the addition of this total, and no part of the flow.
    tree amount;
    Additions entries;
};

// By DECL_UID, what the functions lowered so far call. A function that leaves it to its callers to
// count its entry is here too, with the tally that they must add to.
using Inheritance = std::map<unsigned, std::optional<prof_tally>>;

class Runs {
public:
    // Takes the markers out of the function. Run 0 is passed once for each call of it.
    Runs(function *body, Inheritance &inheritance);
    ~Runs();

    std::vector<Run> all;

    size_t first_of(basic_block block) const;
    size_t last_of(basic_block block) const;
    double frequency(size_t run) const;
    bool has_entries() const;

    // The plan lasts as long as the runs. Without weights, a counter costs the same anywhere.
    const prof_plan &plan(const std::vector<double> &weights = {});

    void insert(size_t run, gimple *statement) const;

private:
    void divide(basic_block block);
    void split(gimple *statement, bool may_be_on_new_thread);
    void add_total(gimple *position, tree amount, const Additions &entries);
    void absorb(gimple *statement, const Marker &marker);
    void connect(basic_block block);

    function *body;
    Inheritance &inheritance;
    std::vector<std::pair<size_t, size_t>> bounds; // by the index of a block
    std::unique_ptr<prof_flow, void (*)(prof_flow *)> flow;
};

} // namespace profpass

#endif
