// Moves markers out of loops, which can then be vectorised, unrolled or deleted as usual.
//
// Only loops that are certain to end, and in which nothing can be observed, count in this way. The
// others count in memory, so that a signal or a snapshot finds their calls. While a loop
// owes its totals, their pending tallies say so.
#ifndef PROF_PLUGIN_CLANG_LOOPS_H
#define PROF_PLUGIN_CLANG_LOOPS_H

#include "clang/session.h"

namespace llvm {
class Loop;
struct LoopStandardAnalysisResults;
} // namespace llvm

namespace profpass {

enum class Hoisting {
    Computed, // only totals that follow from the trip count
    Summed,   // also those that an innermost loop has to add up as it goes
};

// Returns whether anything changed. The flow graph does not.
bool hoistMarkers(Session &session, llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
                  Hoisting hoisting);

} // namespace profpass

#endif
