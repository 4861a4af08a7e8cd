#include "clang/threads.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace profpass {
namespace {

FunctionSet findResolversAndCallees(const llvm::Module &module)
{
    FunctionSet found;
    std::vector<const llvm::Function *> pending;
    for (const llvm::GlobalIFunc &indirect : module.ifuncs())
        pending.push_back(indirect.getResolverFunction());
    while (!pending.empty()) {
        const llvm::Function *function = pending.back();
        pending.pop_back();
        if (!function || !found.insert(function).second)
            continue;
        for (const llvm::Instruction &instruction : llvm::instructions(*function))
            if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
                pending.push_back(call->getCalledFunction());
    }
    return found;
}

bool mayBeInSharedLibrary(const llvm::Module &module)
{
    return module.getPICLevel() != llvm::PICLevel::NotPIC &&
           module.getPIELevel() == llvm::PIELevel::Default;
}

} // namespace

Threading::Threading(const llvm::Module &module, FunctionSet counted)
    : counted(std::move(counted)), early(findResolversAndCallees(module)),
      usualForm(mayBeInSharedLibrary(module) ? PROF_COUNTERS_DISPLACED : PROF_COUNTERS_DIRECT)
{
}

Storage Threading::storageOf(const llvm::Function &function) const
{
    if (early.contains(&function))
        return {PROF_COUNTERS_SHARED, false};
    FunctionSet visited;
    return {usualForm, couldRunFirst(function, visited)};
}

// Any other inline function may be started as a thread by a unit that this one cannot see, but an
// inline method can be reached only from C++ code that has a copy of its own. DISPLACED counters
// take no such chance, as libraries do get called from code that was not instrumented.
bool Threading::isCalledOnlyAsHere(const llvm::Function &function) const
{
    return function.hasLocalLinkage() ||
           (usualForm == PROF_COUNTERS_DIRECT && function.hasLinkOnceODRLinkage() &&
            function.hasFnAttribute(plainMethodAttribute));
}

bool Threading::couldRunFirst(const llvm::Function &function, FunctionSet &visited) const
{
    if (!visited.insert(&function).second)
        return false;
    if (!isCalledOnlyAsHere(function) || function.hasAddressTaken())
        return true;
    return llvm::any_of(function.users(), [&](const llvm::User *user) {
        const auto *call = llvm::dyn_cast<llvm::CallBase>(user);
        return call && !counted.contains(call->getFunction()) &&
               couldRunFirst(*call->getFunction(), visited);
    });
}

} // namespace profpass
