// Samples follow the stack by the unwind tables, so every function gets them. One that would have
// had none still stops an exception or a thread's cancellation, as it did.
#ifndef PROF_PLUGIN_CLANG_UNWINDING_H
#define PROF_PLUGIN_CLANG_UNWINDING_H

#include "clang/session.h"

#include <llvm/IR/Function.h>

namespace profpass {

void requireUnwindTables(const Session &session, llvm::Function &function);

} // namespace profpass

#endif
