#include "clang/addresses.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace profpass {
namespace {

using BlockSet = llvm::DenseSet<const llvm::BasicBlock *>;

llvm::DenseSet<const llvm::Loop *> findInvalidatingLoops(llvm::Function &function,
                                                         const llvm::LoopInfo &loops,
                                                         Invalidator invalidates)
{
    llvm::DenseSet<const llvm::Loop *> found;
    for (llvm::BasicBlock &block : function)
        if (llvm::any_of(block, invalidates))
            for (auto *loop = loops.getLoopFor(&block); loop; loop = loop->getParentLoop())
                found.insert(loop);
    return found;
}

// Asks for the address before each outermost loop that needs it and keeps it valid.
void requestBeforeLoops(llvm::Function &function, llvm::ArrayRef<llvm::Instruction *> positions,
                        const llvm::LoopInfo &loops, Addresses &requests, Invalidator invalidates)
{
    auto invalidating = findInvalidatingLoops(function, loops, invalidates);
    for (llvm::Instruction *position : positions) {
        const llvm::Loop *outermost = nullptr;
        for (auto *loop = loops.getLoopFor(position->getParent());
             loop && !invalidating.contains(loop); loop = loop->getParentLoop())
            outermost = loop;
        if (llvm::BasicBlock *before = outermost ? outermost->getLoopPredecessor() : nullptr)
            requests[before->getTerminator()] = nullptr;
    }
}

// The blocks that control can enter without a valid address.
BlockSet findBlocksLacking(llvm::Function &function, const Addresses &requests,
                           Invalidator invalidates)
{
    BlockSet transparent;
    std::vector<const llvm::BasicBlock *> pending;
    for (llvm::BasicBlock &block : function) {
        auto last = llvm::find_if(llvm::reverse(block), [&](llvm::Instruction &instruction) {
            return invalidates(instruction) || requests.count(&instruction);
        });
        if (last == block.rend())
            transparent.insert(&block);
        else if (invalidates(*last))
            llvm::append_range(pending, llvm::successors(&block));
        if (llvm::pred_empty(&block))
            pending.push_back(&block);
    }
    BlockSet lacking;
    while (!pending.empty()) {
        const llvm::BasicBlock *block = pending.back();
        pending.pop_back();
        if (lacking.insert(block).second && transparent.contains(block))
            llvm::append_range(pending, llvm::successors(block));
    }
    return lacking;
}

} // namespace

Addresses provideAddresses(llvm::Function &function, llvm::ArrayRef<llvm::Instruction *> positions,
                           const llvm::LoopInfo *loops, Invalidator invalidates,
                           AddressComputer compute)
{
    Addresses addresses;
    for (llvm::Instruction *position : positions)
        addresses[position] = nullptr;
    if (loops)
        requestBeforeLoops(function, positions, *loops, addresses, invalidates);
    BlockSet lacking = findBlocksLacking(function, addresses, invalidates);

    llvm::SSAUpdater values;
    values.Initialize(llvm::Type::getInt64Ty(function.getContext()), "counters");
    for (llvm::BasicBlock &block : function) {
        bool valid = !lacking.contains(&block);
        llvm::Value *computed = nullptr;
        for (llvm::Instruction &instruction : block) {
            if (addresses.count(&instruction)) {
                addresses[&instruction] = computed = valid ? computed : compute(&instruction);
                valid = true;
            }
            valid = valid && !invalidates(instruction);
        }
        if (computed)
            values.AddAvailableValue(&block, computed);
    }
    for (llvm::Instruction *position : positions)
        if (!addresses[position])
            addresses[position] = values.GetValueInMiddleOfBlock(position->getParent());
    return addresses;
}

} // namespace profpass
