#include "clang/threads.h"

#include "common/calls.h"
#include "common/threads.h"
#include "clang/allocations.h"
#include "clang/positions.h"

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

// Neither library functions that manage memory nor those without effects switch threads.
bool isKnownToStay(const llvm::Function &declaration)
{
    llvm::StringRef name = declaration.getName();
    return declaration.onlyReadsMemory() || declaration.onlyAccessesInaccessibleMemOrArgMem() ||
           allocatorNamed(name) != Allocator::None || prof_is_deallocator(name.str().c_str());
}

bool callsOutside(llvm::Instruction &instruction, const FunctionSet &functions)
{
    if (!isRealCall(instruction))
        return false;
    const auto &call = llvm::cast<llvm::CallBase>(instruction);
    return !call.doesNotReturn() && !functions.contains(call.getCalledFunction());
}

// An exception may come from any thread. After a cleanup, its function does not return.
bool catches(const llvm::Instruction &instruction)
{
    const auto *pad = llvm::dyn_cast<llvm::LandingPadInst>(&instruction);
    return pad && pad->getNumClauses() != 0 && !llvm::succ_empty(pad->getParent());
}

FunctionSet findStayingFunctions(llvm::Module &module)
{
    FunctionSet staying;
    std::vector<llvm::Function *> pending;
    for (llvm::Function &function : module) {
        if (function.isDeclaration()
                ? !function.isIntrinsic() && isKnownToStay(function)
                : !function.isInterposable() && !function.hasFnAttribute(llvm::Attribute::Naked))
            staying.insert(&function);
    }
    for (llvm::Function &function : module)
        if (llvm::any_of(llvm::instructions(function), [&](llvm::Instruction &instruction) {
                return callsOutside(instruction, staying) || catches(instruction);
            }))
            pending.push_back(&function);
    while (!pending.empty()) {
        llvm::Function *function = pending.back();
        pending.pop_back();
        if (!staying.erase(function))
            continue;
        for (llvm::User *user : function->users())
            if (auto *call = llvm::dyn_cast<llvm::CallBase>(user);
                call && callsOutside(*call, staying))
                pending.push_back(call->getFunction());
    }
    return staying;
}

bool mayBeInSharedLibrary(const llvm::Module &module)
{
    return module.getPICLevel() != llvm::PICLevel::NotPIC &&
           module.getPIELevel() == llvm::PIELevel::Default;
}

} // namespace

Threading::Threading(llvm::Module &module, FunctionSet counted)
    : counted(std::move(counted)), early(findResolversAndCallees(module)),
      usualForm(mayBeInSharedLibrary(module) ? PROF_COUNTERS_DISPLACED : PROF_COUNTERS_DIRECT)
{
    if (usualForm == PROF_COUNTERS_DISPLACED)
        staying = findStayingFunctions(module);
}

bool Threading::maySwitchThreads(llvm::Instruction &instruction) const
{
    return instruction.isEHPad() || callsOutside(instruction, staying);
}

Storage Threading::storageOf(const llvm::Function &function) const
{
    if (early.contains(&function))
        return {PROF_COUNTERS_SHARED, false};
    FunctionSet visited;
    return {usualForm, couldRunFirst(function, visited)};
}

bool Threading::hasUnknownCallers(const llvm::Function &function) const
{
    bool isInlineMethod =
        function.hasLinkOnceODRLinkage() && function.hasFnAttribute(plainMethodAttribute);
    return prof_has_unknown_callers(
        {function.hasAddressTaken(), !function.hasLocalLinkage(), isInlineMethod}, usualForm);
}

bool Threading::couldRunFirst(const llvm::Function &function, FunctionSet &visited) const
{
    if (!visited.insert(&function).second)
        return false;
    if (hasUnknownCallers(function))
        return true;
    return llvm::any_of(function.users(), [&](const llvm::User *user) {
        const auto *call = llvm::dyn_cast<llvm::CallBase>(user);
        return call && !counted.contains(call->getFunction()) &&
               couldRunFirst(*call->getFunction(), visited);
    });
}

} // namespace profpass
