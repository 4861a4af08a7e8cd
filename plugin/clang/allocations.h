// The allocations that a function's source makes, and the types that it gives them.
#ifndef PROF_PLUGIN_CLANG_ALLOCATIONS_H
#define PROF_PLUGIN_CLANG_ALLOCATIONS_H

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
}

namespace profpass {

enum class Allocator {
    None,
    New,      // a global operator new
    Returned, // malloc and the others that return the block
    Stored,   // posix_memalign
};

// Takes a linkage name.
Allocator allocatorNamed(llvm::StringRef name);

struct Allocation {
    Allocator allocator;
    unsigned line;
    std::string type; // empty if unknown
};

// In the order in which Clang generates their code.
std::vector<Allocation> findAllocations(const clang::FunctionDecl &function);

} // namespace profpass

#endif
