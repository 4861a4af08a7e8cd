// The calls in a function's source that may allocate, and the types that it gives their blocks: see
// common/holders.h.
#ifndef PROF_PLUGIN_CLANG_ALLOCATIONS_H
#define PROF_PLUGIN_CLANG_ALLOCATIONS_H

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
}

namespace profpass {

// The allocators that the optimiser knows, and may replace or remove.
enum class Allocator {
    None,
    New,      // a global operator new
    Returned, // malloc and the others that return the block
    Stored,   // posix_memalign
    Thrown,   // the C++ library's, for the object of a throw
};

// Takes a linkage name.
Allocator allocatorNamed(llvm::StringRef name);

// Whether a call of a function that is no such allocator may return a new block.
bool mayWrapAllocator(const clang::FunctionDecl &function);

struct Allocation {
    Allocator allocator;
    // The canonical declaration of a wrapper. Null for an allocator, and for any call of a pointer
    // or a virtual function that returns an address.
    const clang::FunctionDecl *wrapper;
    unsigned line;
    bool isLikely;    // worth giving up a tail call for
    std::string type; // empty if unknown
};

// In the order in which Clang generates their code.
std::vector<Allocation> findAllocations(const clang::FunctionDecl &function);

} // namespace profpass

#endif
