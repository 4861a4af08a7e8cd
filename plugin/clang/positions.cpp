#include "clang/positions.h"

#include "clang/placeholders.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace profpass {
namespace {

bool isIntrinsic(const llvm::Value &value, llvm::Intrinsic::ID wanted)
{
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&value);
    return call && call->getIntrinsicID() == wanted;
}

bool returnsTwice(const llvm::CallBase &call)
{
    return call.hasFnAttr(llvm::Attribute::ReturnsTwice) ||
           isIntrinsic(call, llvm::Intrinsic::eh_sjlj_setjmp);
}

} // namespace

bool isRealCall(llvm::Instruction &instruction)
{
    auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call || call->isInlineAsm() || asPlaceholder(instruction))
        return false;
    return !llvm::isa<llvm::IntrinsicInst>(call) || call->doesNotReturn() || returnsTwice(*call) ||
           call->getCalledFunction()->getName().consume_front("llvm.coro.");
}

llvm::Instruction *startOfBody(llvm::Function &function)
{
    llvm::Instruction *instruction = &function.getEntryBlock().front();
    while (llvm::isa<llvm::AllocaInst>(instruction))
        instruction = instruction->getNextNode();
    return instruction;
}

llvm::Instruction *continuationOf(llvm::CallBase &call)
{
    auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(&call);
    if (!invoke)
        return call.getNextNode();
    llvm::BasicBlock *next = invoke->getNormalDest();
    if (!next->getSinglePredecessor())
        next = llvm::SplitEdge(invoke->getParent(), next);
    return &*next->getFirstInsertionPt();
}

std::vector<llvm::Instruction *> findResumptions(llvm::Function &function)
{
    std::vector<llvm::Instruction *> positions;
    std::vector<llvm::CallBase *> calls;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
        auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        if (call && returnsTwice(*call))
            calls.push_back(call);
        if (llvm::isa<llvm::LandingPadInst>(instruction))
            positions.push_back(instruction.getNextNode());
    }
    for (llvm::CallBase *call : calls)
        positions.push_back(continuationOf(*call));
    return positions;
}

bool isCoroutine(llvm::Function &function)
{
    return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &instruction) {
        return isIntrinsic(instruction, llvm::Intrinsic::coro_begin);
    });
}

std::vector<llvm::Instruction *> findAwakenings(llvm::Function &function)
{
    std::vector<llvm::Instruction *> positions;
    for (llvm::BasicBlock &block : function) {
        auto *outcomes = llvm::dyn_cast<llvm::SwitchInst>(block.getTerminator());
        if (!outcomes || !isIntrinsic(*outcomes->getCondition(), llvm::Intrinsic::coro_suspend))
            continue;
        for (const auto &outcome : outcomes->cases())
            if (outcome.getCaseValue()->isZero())
                positions.push_back(&*outcome.getCaseSuccessor()->getFirstInsertionPt());
    }
    return positions;
}

std::vector<llvm::Instruction *> findExits(llvm::Function &function)
{
    std::vector<llvm::Instruction *> positions;
    for (llvm::BasicBlock &block : function) {
        if (llvm::CallInst *call = block.getTerminatingMustTailCall())
            positions.push_back(call);
        else if (llvm::isa<llvm::ReturnInst>(block.getTerminator()))
            positions.push_back(block.getTerminator());
    }
    return positions;
}

} // namespace profpass
