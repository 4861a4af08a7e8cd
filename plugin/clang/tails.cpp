#include "clang/tails.h"

#include "abi/marks.h"
#include "clang/placeholders.h"
#include "clang/positions.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace profpass {
namespace {

bool belongsToExit(const Placeholder &placeholder)
{
    return placeholder.kind == Kind::Leave || placeholder.kind == Kind::CloseMarks ||
           placeholder.kind == Kind::WeakType;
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

    bool isHeld() const
    {
        return !closed.empty() && !call.isMustTailCall();
    }

    // Leaves the call as it is, and adds a copy that is a jump, for when too many are held.
    void bypassWhenFull()
    {
        Builder builder(&call);
        llvm::Value *earlier = createOperation(builder, PROF_HOLD_CALL);
        llvm::Instruction *end = llvm::SplitBlockAndInsertIfThen(
            builder.CreateICmpUGE(earlier, builder.getInt64(uint64_t{PROF_HELD_CALL_LIMIT} << 32)),
            &call, true);
        builder.SetInsertPoint(call.getNextNode());
        createOperation(builder, PROF_RELEASE_CALL, {earlier});
        builder.SetInsertPoint(end);
        createOperation(builder, PROF_RELEASE_CALL, {earlier});
        for (size_t owner : closed)
            createPlaceholder(builder, Kind::CloseMarks, owner);
        builder.SetCurrentDebugLocation(call.getDebugLoc());
        returnAfter(*builder.Insert(call.clone()));
    }

    static void returnAfter(llvm::Instruction &jump)
    {
        llvm::BasicBlock *block = jump.getParent();
        block->splitBasicBlock(jump.getNextNode());
        block->getTerminator()->eraseFromParent();
        Builder builder(block);
        builder.SetCurrentDebugLocation(jump.getDebugLoc());
        llvm::Type *type = block->getParent()->getReturnType();
        if (type->isVoidTy())
            builder.CreateRetVoid();
        else
            builder.CreateRet(builder.CreateBitCast(&jump, type));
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
            bool needed = instruction.mayHaveSideEffects() && !instruction.isLifetimeStartOrEnd();
            return needed ? nullptr : instruction.getNextNode();
        }
        if (placeholder->kind == Kind::CloseMarks)
            closed.push_back(placeholder->number);
        hasPlaceholders = true;
        return belongsToExit(*placeholder) ? instruction.getNextNode() : nullptr;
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
    std::vector<size_t> closed; // the functions whose marks end on the way
    bool hasPlaceholders = false;
};

} // namespace

bool restoreTailCalls(const Session &session, llvm::Function &function)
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
        if (epilogue.isHeld())
            epilogue.bypassWhenFull();
        else
            Epilogue::returnAfter(*call);
        // Held calls are told apart by their stack pointers, which inlining would make equal.
        if (epilogue.isHeld() && session.merged &&
            !function.hasFnAttribute(llvm::Attribute::AlwaysInline))
            function.addFnAttr(llvm::Attribute::NoInline);
        changed = true;
    }
    if (changed)
        llvm::removeUnreachableBlocks(function);
    return changed;
}

} // namespace profpass
