#include "clang/pins.h"

#include "clang/placeholders.h"
#include "clang/target.h"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace profpass {
namespace {

// A pin's number is twice the width of its type in bits, plus one for floating point. It is 0 for
// the types that are not pinned; pointers are among them, as a pin would hide what they point to.
size_t pinNumber(const llvm::Function &function, const llvm::Type &type)
{
    for (unsigned width : {8, 16, 32, 64})
        if (type.isIntegerTy(width))
            return 2 * size_t{width};
    if ((type.isFloatTy() || type.isDoubleTy()) && target::floatConstraint(function))
        return 2 * size_t{type.getScalarSizeInBits()} + 1;
    return 0;
}

bool holdsComputedValues(const llvm::AllocaInst &variable)
{
    return llvm::any_of(variable.users(), [](const llvm::User *user) {
        const auto *store = llvm::dyn_cast<llvm::StoreInst>(user);
        return store && llvm::isa<llvm::Instruction>(store->getValueOperand());
    });
}

bool isReadLater(const llvm::AllocaInst &variable, const llvm::Instruction &statement)
{
    llvm::SmallPtrSet<const llvm::BasicBlock *, 16> visited;
    llvm::SmallVector<const llvm::Instruction *> pending = {&statement};
    while (!pending.empty()) {
        const llvm::Instruction *instruction = pending.pop_back_val();
        const llvm::BasicBlock *block = instruction->getParent();
        while (instruction && llvm::getLoadStorePointerOperand(instruction) != &variable)
            instruction = instruction->getNextNode();
        if (llvm::isa_and_nonnull<llvm::LoadInst>(instruction))
            return true;
        for (const llvm::BasicBlock *successor : llvm::successors(block))
            if (!instruction && visited.insert(successor).second)
                pending.push_back(&successor->front());
    }
    return false;
}

} // namespace

void pinVariables(llvm::Instruction &statement)
{
    llvm::Function &function = *statement.getFunction();
    if (function.hasOptNone())
        return;
    Builder before(&statement);
    Builder after(statement.getNextNode());
    for (llvm::Instruction &instruction : function.getEntryBlock()) {
        auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        size_t number = variable ? pinNumber(function, *variable->getAllocatedType()) : 0;
        if (number == 0 || !llvm::isAllocaPromotable(variable) || !holdsComputedValues(*variable) ||
            !isReadLater(*variable, statement))
            continue;
        llvm::Value *value = before.CreateLoad(variable->getAllocatedType(), variable);
        value = createPlaceholder(before, Kind::Pin, number, {value});
        after.CreateStore(createPlaceholder(after, Kind::Pin, number, {value}), variable);
    }
}

bool removePinOfConstant(llvm::CallInst &pin)
{
    if (!llvm::isa<llvm::Constant>(pin.getArgOperand(0)))
        return false;
    pin.replaceAllUsesWith(pin.getArgOperand(0));
    pin.eraseFromParent();
    return true;
}

void lowerPin(llvm::CallInst &pin)
{
    Builder builder(&pin);
    std::string output =
        pin.getType()->isIntegerTy() ? "=r" : target::floatConstraint(*pin.getFunction());
    pin.replaceAllUsesWith(
        createAssembly(builder, "", output + ",0", pin.getType(), {pin.getArgOperand(0)}));
    pin.eraseFromParent();
}

} // namespace profpass
