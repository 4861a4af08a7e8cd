// A marker is a placeholder that says which functions are called where it stands, and from where.
#ifndef PROF_PLUGIN_GCC_MARKERS_H
#define PROF_PLUGIN_GCC_MARKERS_H

#include "gcc/gcc.h"

namespace profpass {

struct Entries {
    tree description; // of a function or a call site
    uint64_t times;
};

// Passing the marker counts all its entries `amount` times. That is 1 but for a loop's total.
struct Marker {
    tree amount;
    std::vector<Entries> entries;
    bool is_pending = false; // it counts in their pending tallies instead, by 1 or -1
};

gcall *build_marker(const Marker &marker);
gcall *build_marker(tree description);
std::optional<Marker> read_marker(const gimple *statement);

// Whether control may fail to get past the statement, or someone may look at the counts there.
bool ends_run(gimple *statement);

// Leaves one marker in each run. Many markers would get in the optimiser's way, and nested
// functions that are otherwise empty could multiply them without bound.
void merge_markers(function *body);

} // namespace profpass

#endif
