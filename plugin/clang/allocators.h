// Reports the blocks of a program's own allocators: see common/allocators.h.
#ifndef PROF_PLUGIN_CLANG_ALLOCATORS_H
#define PROF_PLUGIN_CLANG_ALLOCATORS_H

#include "clang/session.h"

#include <llvm/IR/Function.h>

namespace profpass {

// Call it after addTypes, so that a block is reported before its type.
void addAllocatorEvents(const Session &session, llvm::Function &function);
void lowerAllocatorEvents(llvm::Function &function);

} // namespace profpass

#endif
