// Decides where each function's counters live, and which functions must look out for new threads.
#ifndef PROF_PLUGIN_CLANG_THREADS_H
#define PROF_PLUGIN_CLANG_THREADS_H

#include "abi/tables.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringRef.h>

namespace llvm {
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace profpass {

using FunctionSet = llvm::DenseSet<const llvm::Function *>;

// Marks a member function that is neither static nor virtual.
constexpr llvm::StringLiteral plainMethodAttribute = "profpass-plain-method";

struct Storage {
    prof_counter_form form;
    // It could be the first counted function to run on a thread.
    bool attaches;
};

class Threading {
public:
    Threading(llvm::Module &module, FunctionSet counted);

    Storage storageOf(const llvm::Function &function) const;

    // Whether the code after this could run on another thread, as it can after swapcontext.
    bool maySwitchThreads(llvm::Instruction &instruction) const;

private:
    bool hasUnknownCallers(const llvm::Function &function) const;
    bool couldRunFirst(const llvm::Function &function, FunctionSet &visited) const;

    FunctionSet counted;
    FunctionSet early;   // may run before there is thread-local storage
    FunctionSet staying; // always return on the thread that called them
    prof_counter_form usualForm;
};

} // namespace profpass

#endif
