// Describes a function to the planner of common/flow.h.
#ifndef PROF_PLUGIN_CLANG_RUNS_H
#define PROF_PLUGIN_CLANG_RUNS_H

#include "clang/session.h"
#include "clang/threads.h"

namespace llvm {
class BlockFrequencyInfo;
class Instruction;
class Value;
} // namespace llvm

namespace profpass {

struct Counter {
    llvm::Instruction *position;
    llvm::Value *amount; // null for one
    size_t offset;       // from the symbol, in bytes
    bool atEntry;
};

struct Counters {
    std::string symbol;
    std::vector<Counter> all;
    // What each real call of the function must add to, if it leaves its entry to its callers.
    std::optional<prof_tally> inherited;
};

// Adds the function's block to the unit, and returns the updates that its code must make. In the
// DIRECT form the entry's counter counts down if the function attaches threads. Without
// frequencies, all blocks are taken to run equally often.
Counters planCounters(Session &session, llvm::Function &function, Storage storage, bool mayInherit,
                      const llvm::BlockFrequencyInfo *frequencies);

} // namespace profpass

#endif
