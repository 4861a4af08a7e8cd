// Tells the runtime the source type of each allocation. The type travels as an attribute of the
// call and becomes an event only at the end, so the optimiser can still remove the allocation.
#ifndef PROF_PLUGIN_CLANG_TYPES_H
#define PROF_PLUGIN_CLANG_TYPES_H

#include "clang/session.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/ValueHandle.h>

namespace profpass {

void addTypes(const Session &session, llvm::Function &function);
void lowerTypes(llvm::Function &function);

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
