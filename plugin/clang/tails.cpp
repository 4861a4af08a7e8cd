#include "clang/tails.h"

#include "clang/placeholders.h"
#include "clang/positions.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

namespace profpass {
namespace {

bool belongsToExit(const Placeholder &placeholder)
{
    return placeholder.kind == Kind::Leave || placeholder.kind == Kind::RenewRegion ||
           placeholder.kind == Kind::RestoreRegion || placeholder.kind == Kind::WeakType;
}

// Follows the straight path from a call to a return.
class Epilogue {
public:
    explicit Epilogue(llvm::CallInst &call) : call(call)
    {
    }

    bool isOnlyPlaceholders()
    {
        llvm::Instruction *instruction = call.getNextNode();
        while (instruction && !llvm::isa<llvm::ReturnInst>(instruction))
            instruction = step(*instruction);
        if (!instruction || !hasPlaceholders)
            return false;
        llvm::Value *result = llvm::cast<llvm::ReturnInst>(instruction)->getReturnValue();
        return !result || resolve(result)->stripPointerCasts() == &call;
    }

    void bypass()
    {
        Builder builder(&call);
        if (restored)
            createPlaceholder(builder, Kind::RestoreRegion, 0, {restored});
        llvm::BasicBlock *block = call.getParent();
        block->splitBasicBlock(call.getNextNode());
        block->getTerminator()->eraseFromParent();
        builder.SetInsertPoint(block);
        llvm::Type *type = block->getParent()->getReturnType();
        if (type->isVoidTy())
            builder.CreateRetVoid();
        else
            builder.CreateRet(builder.CreateBitCast(&call, type));
    }

private:
    llvm::Value *resolve(llvm::Value *value) const
    {
        llvm::Value *chosen = choices.lookup(value);
        return chosen ? chosen : value;
    }

    // Returns the next instruction, or null if this one has to run.
    llvm::Instruction *step(llvm::Instruction &instruction)
    {
        if (instruction.isTerminator())
            return follow(*instruction.getParent());
        auto placeholder = asPlaceholder(instruction);
        if (!placeholder) {
            passed.insert(&instruction);
            bool needed = instruction.mayHaveSideEffects() && !instruction.isLifetimeStartOrEnd();
            return needed ? nullptr : instruction.getNextNode();
        }
        if (placeholder->kind == Kind::RestoreRegion)
            restored = resolve(placeholder->call->getArgOperand(0));
        hasPlaceholders = true;
        return belongsToExit(*placeholder) && !passed.contains(restored) ? instruction.getNextNode()
                                                                         : nullptr;
    }

    llvm::Instruction *follow(llvm::BasicBlock &block)
    {
        llvm::BasicBlock *next = block.getSingleSuccessor();
        if (!next || !llvm::isa<llvm::BranchInst>(block.getTerminator()) ||
            !passed.insert(next).second)
            return nullptr;
        for (llvm::PHINode &choice : next->phis()) {
            llvm::Value *chosen = resolve(choice.getIncomingValueForBlock(&block));
            choices[&choice] = chosen;
        }
        return &*next->getFirstInsertionPt();
    }

    llvm::CallInst &call;
    llvm::DenseMap<llvm::Value *, llvm::Value *> choices;
    llvm::SmallPtrSet<llvm::Value *, 8> passed;
    llvm::Value *restored = nullptr;
    bool hasPlaceholders = false;
};

} // namespace

bool restoreTailCalls(llvm::Function &function)
{
    if (llvm::none_of(findPlaceholders(function), belongsToExit))
        return false;
    std::vector<llvm::CallInst *> calls;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
        auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (call && call->isTailCall() && isRealCall(*call))
            calls.push_back(call);
    }
    bool changed = false;
    for (llvm::CallInst *call : llvm::reverse(calls)) {
        Epilogue epilogue(*call);
        if (!epilogue.isOnlyPlaceholders())
            continue;
        epilogue.bypass();
        changed = true;
    }
    if (changed)
        llvm::removeUnreachableBlocks(function);
    return changed;
}

} // namespace profpass
