// Tells the runtime the source type of each block. A call may vanish by inlining, so a placeholder
// follows its value until it is known where that comes from. From then on an allocator's call
// carries the type as an attribute, so that the optimiser can still remove the allocation.
#ifndef PROF_PLUGIN_CLANG_TYPES_H
#define PROF_PLUGIN_CLANG_TYPES_H

#include "clang/session.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/ValueHandle.h>

namespace profpass {

void addTypes(Session &session, llvm::Function &function);

// Hands each placeholder's type to the allocators that its block comes from, and drops it unless
// another call may be the source. Returns whether it dropped any.
bool settleTypes(const Session &session, llvm::Function &function);

void lowerTypes(const Session &session, llvm::Function &function);

// The optimiser replaces some allocations by others, such as malloc and memset by calloc, and drops
// the attribute when it does.
class TypeKeeper {
public:
    // Gives back the types lost since the last call, and starts to watch this function's.
    void update(llvm::Function &function);

private:
    std::vector<std::pair<llvm::WeakTrackingVH, llvm::Attribute>> watched;
};

} // namespace profpass

#endif
