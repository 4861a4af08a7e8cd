// Shares the address of a thread's DISPLACED counters between updates.
#ifndef PROF_PLUGIN_CLANG_ADDRESSES_H
#define PROF_PLUGIN_CLANG_ADDRESSES_H

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Instructions.h>

namespace llvm {
class LoopInfo;
}

namespace profpass {

using Addresses = llvm::DenseMap<llvm::Instruction *, llvm::Value *>;

// Says whether the address has to be computed anew after an instruction.
using Invalidator = llvm::function_ref<bool(llvm::Instruction &)>;

// Adds code before an instruction that computes the address, as a 64-bit integer.
using AddressComputer = llvm::function_ref<llvm::Value *(llvm::Instruction *)>;

// Returns the address for each position, computing it as seldom as it can. `loops` may be null.
Addresses provideAddresses(llvm::Function &function, llvm::ArrayRef<llvm::Instruction *> positions,
                           const llvm::LoopInfo *loops, Invalidator invalidates,
                           AddressComputer compute);

} // namespace profpass

#endif
