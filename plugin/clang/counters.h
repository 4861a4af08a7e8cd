// Turns a function's markers into counter updates.
//
// Each update is one instruction of inline assembly. A signal handler can therefore not interrupt
// it, no later optimisation can keep the counter in a register, and sanitizers do not see it.
#ifndef PROF_PLUGIN_CLANG_COUNTERS_H
#define PROF_PLUGIN_CLANG_COUNTERS_H

#include "clang/session.h"
#include "clang/threads.h"

#include <llvm/IR/PassManager.h>

namespace profpass {

// The functions in `waiting` will have their markers lowered later. If all of this one's callers
// are among them, it gives them a marker for its entry instead of counting that itself.
void lowerMarkers(Session &session, llvm::Function &function, const Threading &threading,
                  const FunctionSet &waiting, llvm::FunctionAnalysisManager &analyses);

} // namespace profpass

#endif
