// The two ends of the work on a module, between which the optimiser runs.
#ifndef PROF_PLUGIN_CLANG_INSTRUMENT_H
#define PROF_PLUGIN_CLANG_INSTRUMENT_H

#include "clang/session.h"

#include <llvm/IR/PassManager.h>

namespace profpass {

// Adds the placeholders, while each function still matches its source.
void prepareModule(Session &session, llvm::Module &module);

// Replaces them, and adds the probes and the tables.
void lowerModule(Session &session, llvm::Module &module, llvm::FunctionAnalysisManager &analyses);

} // namespace profpass

#endif
