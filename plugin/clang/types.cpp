#include "clang/types.h"

#include "common/holders.h"
#include "clang/allocations.h"
#include "clang/compat.h"
#include "clang/events.h"
#include "clang/positions.h"
#include "clang/source.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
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

bool announcesBlock(const llvm::CallBase &call)
{
    const llvm::Function *callee = call.getCalledFunction();
    return callee && call.arg_size() > 0 && call.getArgOperand(0)->getType()->isPointerTy() &&
           announces_block(callee->getName().str());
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

void setType(llvm::CallBase &call, const std::string &type)
{
    if (!typeOf(call).isValid())
        call.addFnAttr(llvm::Attribute::get(call.getContext(), typeAttribute, type));
}

void addType(Session &session, llvm::CallBase &call, const Allocation &allocation)
{
    if (allocation.type.empty() || call.isMustTailCall())
        return;
    if (allocation.allocator == Allocator::Stored) {
        setType(call, allocation.type);
        return;
    }
    Builder builder(continuationOf(call));
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    llvm::Value *block = announcesBlock(call) ? call.getArgOperand(0) : &call;
    createPlaceholder(builder, allocation.isLikely ? Kind::Type : Kind::WeakType,
                      session.types.number(allocation.type),
                      {builder.CreatePointerCast(block, compat::pointerType(call.getContext()))});
}

// Calls that only their order tells apart, and the allocations in the source that they come from.
struct Lookalikes {
    std::vector<llvm::CallBase *> calls;
    std::vector<Allocation> allocations;
};

// Where Clang has left out or repeated an allocation, it is unknown which call is which.
void assignTypes(Session &session, const Lookalikes &group)
{
    if (group.allocations.empty())
        return;
    const Allocation &first = group.allocations.front();
    bool paired = group.allocations.size() == group.calls.size();
    bool alike = (first.wrapper || first.allocator != Allocator::None) &&
                 llvm::all_of(group.allocations,
                              [&](const Allocation &other) { return other.type == first.type; });
    for (size_t index = 0; index < group.calls.size() && (paired || alike); index++)
        addType(session, *group.calls[index], paired ? group.allocations[index] : first);
}

// An allocator or else a wrapper, as in an Allocation.
using Callee = std::pair<Allocator, const clang::FunctionDecl *>;

// Empty for a call that cannot allocate.
std::optional<Callee> identifyCallee(const Session &session, const llvm::CallBase &call)
{
    if (Allocator allocator = allocatorCalled(&call); allocator != Allocator::None)
        return Callee{allocator, nullptr};
    if ((!call.getType()->isPointerTy() && !announcesBlock(call)) || call.isInlineAsm())
        return std::nullopt;
    const auto *callee =
        llvm::dyn_cast<llvm::Function>(call.getCalledOperand()->stripPointerCasts());
    if (!callee)
        return Callee{Allocator::None, nullptr};
    const clang::FunctionDecl *declaration = findDeclaration(session, *callee);
    if (!declaration || !(mayWrapAllocator(*declaration) || announcesBlock(call)))
        return std::nullopt;
    return Callee{Allocator::None, declaration->getCanonicalDecl()};
}

bool tellsType(const Placeholder &placeholder)
{
    return placeholder.kind == Kind::Type || placeholder.kind == Kind::WeakType;
}

// Returns whether the placeholder is still needed.
bool typeSources(const Session &session, const Placeholder &placeholder)
{
    llvm::SmallVector<const llvm::Value *> sources;
    llvm::getUnderlyingObjects(placeholder.call->getArgOperand(0), sources);
    bool needed = false;
    for (const llvm::Value *source : sources) {
        if (allocatorCalled(source) == Allocator::None)
            needed |= llvm::isa<llvm::CallBase>(source);
        else
            setType(*llvm::cast<llvm::CallBase>(const_cast<llvm::Value *>(source)),
                    session.types[placeholder.number]);
    }
    return needed;
}

bool passesBlockAside(llvm::Instruction &instruction)
{
    if (std::optional<Placeholder> placeholder = asPlaceholder(instruction))
        return placeholder->kind == Kind::Allocation;
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    return callee && passes_block_aside(callee->getName().str());
}

void tellType(Builder &builder, llvm::StringRef type, llvm::Value *block)
{
    callEvent(builder, PROF_EVENT_TYPE,
              {stringConstant(*builder.GetInsertBlock()->getModule(), type), block});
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

void addTypes(Session &session, llvm::Function &function)
{
    bool hasLines = function.getSubprogram() != nullptr;
    // In an order that addresses do not change.
    llvm::MapVector<std::pair<Callee, unsigned>, Lookalikes,
                    std::map<std::pair<Callee, unsigned>, unsigned>>
        groups;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
        auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        std::optional<Callee> callee = call ? identifyCallee(session, *call) : std::nullopt;
        const llvm::DebugLoc &location = instruction.getDebugLoc();
        if (callee)
            groups[{*callee, hasLines && location ? location.getLine() : 0}].calls.push_back(call);
    }
    const clang::FunctionDecl *declaration = findDeclaration(session, function);
    if (groups.empty() || !declaration)
        return;
    for (const Allocation &allocation : findAllocations(*declaration))
        groups[{{allocation.allocator, allocation.wrapper}, hasLines ? allocation.line : 0}]
            .allocations.push_back(allocation);
    for (const auto &[key, group] : groups)
        assignTypes(session, group);
}

bool settleTypes(const Session &session, llvm::Function &function)
{
    if (llvm::none_of(findPlaceholders(function), tellsType))
        return false;
    bool keepsAll = llvm::any_of(llvm::instructions(function), passesBlockAside);
    bool dropped = false;
    // In the order of execution, so that the first holder's type wins.
    for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal<llvm::Function *>(&function)) {
        for (llvm::Instruction &instruction : llvm::make_early_inc_range(*block)) {
            std::optional<Placeholder> placeholder = asPlaceholder(instruction);
            if (!placeholder || !tellsType(*placeholder) || typeSources(session, *placeholder) ||
                keepsAll)
                continue;
            instruction.eraseFromParent();
            dropped = true;
        }
    }
    return dropped;
}

void lowerTypes(const Session &session, llvm::Function &function)
{
    for (llvm::CallBase *call : findTypedCalls(function)) {
        llvm::StringRef type = typeOf(*call).getValueAsString();
        call->setAttributes(
            call->getAttributes().removeFnAttribute(call->getContext(), typeAttribute));
        if (call->isMustTailCall())
            continue;
        Builder builder(ifEventsWanted(continuationOf(*call)));
        tellType(builder, type,
                 allocatorCalled(call) == Allocator::Stored ? storedBlock(builder, *call) : call);
    }
    for (const Placeholder &placeholder : findPlaceholders(function)) {
        if (!tellsType(placeholder))
            continue;
        Builder builder(ifEventsWanted(placeholder.call));
        tellType(builder, session.types[placeholder.number], placeholder.call->getArgOperand(0));
        placeholder.call->eraseFromParent();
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
