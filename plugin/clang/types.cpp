#include "clang/types.h"

#include "clang/allocations.h"
#include "clang/compat.h"
#include "clang/events.h"
#include "clang/positions.h"
#include "clang/source.h"

#include <llvm/IR/InstIterator.h>

namespace profpass {
namespace {

constexpr llvm::StringLiteral typeAttribute = "profpass-type";

Allocator allocatorCalled(const llvm::Value *value)
{
    const auto *call = llvm::dyn_cast_or_null<llvm::CallBase>(value);
    const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    return callee ? allocatorNamed(callee->getName()) : Allocator::None;
}

llvm::Attribute typeOf(const llvm::CallBase &call)
{
    return call.getAttributes().getFnAttr(typeAttribute);
}

std::vector<llvm::CallBase *> findTypedCalls(llvm::Function &function)
{
    std::vector<llvm::CallBase *> calls;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
        auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        if (call && typeOf(*call).isValid())
            calls.push_back(call);
    }
    return calls;
}

// Calls that only their order tells apart, and the allocations in the source that they come from.
struct Lookalikes {
    std::vector<llvm::CallBase *> calls;
    std::vector<std::string> types;
};

// Where Clang has left out or repeated an allocation, it is unknown which call is which.
void assignTypes(const Lookalikes &group)
{
    bool alike =
        llvm::all_of(group.types, [&](const auto &type) { return type == group.types[0]; });
    if (group.types.empty() || (!alike && group.types.size() != group.calls.size()))
        return;
    for (size_t index = 0; index < group.calls.size(); index++) {
        llvm::CallBase &call = *group.calls[index];
        const std::string &type = group.types[alike ? 0 : index];
        if (!type.empty())
            call.addFnAttr(llvm::Attribute::get(call.getContext(), typeAttribute, type));
    }
}

// Null if posix_memalign failed, as it then stores nothing.
llvm::Value *storedBlock(Builder &builder, llvm::CallBase &call)
{
    llvm::PointerType *pointer = compat::pointerType(builder.getContext());
    return builder.CreateSelect(builder.CreateIsNull(&call),
                                builder.CreateLoad(pointer, call.getArgOperand(0)),
                                llvm::ConstantPointerNull::get(pointer));
}

} // namespace

void addTypes(const Session &session, llvm::Function &function)
{
    bool hasLines = function.getSubprogram() != nullptr;
    std::map<std::pair<Allocator, unsigned>, Lookalikes> groups;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
        Allocator allocator = allocatorCalled(&instruction);
        if (allocator == Allocator::None)
            continue;
        const llvm::DebugLoc &location = instruction.getDebugLoc();
        groups[{allocator, hasLines && location ? location.getLine() : 0}].calls.push_back(
            llvm::cast<llvm::CallBase>(&instruction));
    }
    const clang::FunctionDecl *declaration = findDeclaration(session, function);
    if (groups.empty() || !declaration)
        return;
    for (const Allocation &allocation : findAllocations(*declaration))
        groups[{allocation.allocator, hasLines ? allocation.line : 0}].types.push_back(
            allocation.type);
    for (const auto &[key, group] : groups)
        assignTypes(group);
}

void lowerTypes(llvm::Function &function)
{
    for (llvm::CallBase *call : findTypedCalls(function)) {
        llvm::StringRef type = typeOf(*call).getValueAsString();
        call->setAttributes(
            call->getAttributes().removeFnAttribute(call->getContext(), typeAttribute));
        if (call->isMustTailCall())
            continue;
        Builder builder(ifEventsWanted(continuationOf(*call)));
        llvm::Value *block =
            allocatorCalled(call) == Allocator::Stored ? storedBlock(builder, *call) : call;
        callEvent(builder, PROF_EVENT_TYPE, {stringConstant(*function.getParent(), type), block});
    }
}

void TypeKeeper::update(llvm::Function &function)
{
    for (const auto &[value, type] : watched)
        if (allocatorCalled(value) != Allocator::None &&
            !typeOf(llvm::cast<llvm::CallBase>(*value)).isValid())
            llvm::cast<llvm::CallBase>(*value).addFnAttr(type);
    watched.clear();
    for (llvm::CallBase *call : findTypedCalls(function))
        watched.emplace_back(call, typeOf(*call));
}

} // namespace profpass
