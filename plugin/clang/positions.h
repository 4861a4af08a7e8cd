// The positions in a function at which control arrives or leaves.
#ifndef PROF_PLUGIN_CLANG_POSITIONS_H
#define PROF_PLUGIN_CLANG_POSITIONS_H

#include <llvm/IR/Instructions.h>

#include <vector>

namespace profpass {

// Whether this calls code that is unknown here, which may never return or may switch threads.
bool isRealCall(llvm::Instruction &instruction);

// The first instruction after the variables of the entry block.
llvm::Instruction *startOfBody(llvm::Function &function);

// The first instruction to run when a call returns normally. For an invoke this may split an edge.
llvm::Instruction *continuationOf(llvm::CallBase &call);

// The first instruction of each landing pad and after each call that returns twice.
std::vector<llvm::Instruction *> findResumptions(llvm::Function &function);

bool isCoroutine(llvm::Function &function);

// The first instruction that a coroutine runs after each suspension.
std::vector<llvm::Instruction *> findAwakenings(llvm::Function &function);

// The last point before each return at which code may be added.
std::vector<llvm::Instruction *> findExits(llvm::Function &function);

} // namespace profpass

#endif
