#include "clang/allocators.h"

#include "common/allocators.h"
#include "clang/compat.h"
#include "clang/events.h"
#include "clang/positions.h"
#include "clang/source.h"

#include <clang/AST/DeclCXX.h>
#include <llvm/IR/InstIterator.h>

namespace profpass {
namespace {

const char *findPrefixed(const Session &session, const llvm::Function &function)
{
    const clang::FunctionDecl *declaration =
        function.isIntrinsic() ? nullptr : findDeclaration(session, function);
    if (!declaration || !declaration->getIdentifier() ||
        llvm::isa<clang::CXXMethodDecl>(declaration))
        return nullptr;
    return prof_prefixed_allocator(session.options.get(), declaration->getName().str().c_str());
}

// One call of an allocator.
class Request {
public:
    // Empty unless there is a signature, and the function fits it.
    static std::optional<Request> of(const char *signature, const llvm::Function &function,
                                     std::vector<llvm::Value *> arguments)
    {
        Request request(signature ? signature : "", std::move(arguments));
        return signature && request.fits(*function.getReturnType()) ? std::optional(request)
                                                                    : std::nullopt;
    }

    void begin(llvm::Instruction *position) const
    {
        Builder builder(position);
        llvm::PointerType *type = compat::pointerType(builder.getContext());
        size_t index = signature.find(PROF_PARAMETER_BLOCK);
        createPlaceholder(builder, allocates() ? Kind::Request : Kind::Free, 0,
                          {index == llvm::StringRef::npos
                               ? llvm::ConstantPointerNull::get(type)
                               : builder.CreatePointerCast(arguments[index], type)});
    }

    bool allocates() const
    {
        return signature.contains(PROF_PARAMETER_SIZE);
    }

    void end(Builder &builder, llvm::Value *result) const
    {
        llvm::PointerType *type = compat::pointerType(builder.getContext());
        llvm::Value *size = builder.getInt64(1);
        for (size_t index = 0; index < signature.size(); index++)
            if (signature[index] == PROF_PARAMETER_SIZE)
                size = builder.CreateMul(
                    builder.CreateZExtOrTrunc(arguments[index], size->getType()), size);
        if (size_t target = signature.find(PROF_PARAMETER_TARGET); target != llvm::StringRef::npos)
            result = builder.CreateSelect(
                builder.CreateIsNull(result),
                builder.CreateLoad(
                    type, builder.CreatePointerCast(arguments[target], compat::pointerTo(type))),
                llvm::ConstantPointerNull::get(type));
        createPlaceholder(builder, Kind::Allocation, 0,
                          {builder.CreatePointerCast(result, type), size});
    }

private:
    Request(llvm::StringRef signature, std::vector<llvm::Value *> arguments)
        : signature(signature), arguments(std::move(arguments))
    {
    }

    bool fits(const llvm::Type &result) const
    {
        if (arguments.size() != signature.size())
            return false;
        for (size_t index = 0; index < signature.size(); index++) {
            const llvm::Type *type = arguments[index]->getType();
            bool fits =
                signature[index] == PROF_PARAMETER_SIZE ? type->isIntegerTy() : type->isPointerTy();
            if (!fits && signature[index] != PROF_PARAMETER_OTHER)
                return false;
        }
        if (signature.contains(PROF_PARAMETER_TARGET))
            return result.isIntegerTy();
        return !allocates() || result.isPointerTy();
    }

    llvm::StringRef signature;
    std::vector<llvm::Value *> arguments;
};

void reportCall(const Session &session, llvm::CallBase &call)
{
    const llvm::Function &callee = *call.getCalledFunction();
    std::optional<Request> request =
        Request::of(findPrefixed(session, callee), callee, {call.arg_begin(), call.arg_end()});
    if (!request)
        return;
    request->begin(&call);
    if (!request->allocates() || call.isMustTailCall())
        return;
    Builder builder(continuationOf(call));
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    request->end(builder, &call);
}

void reportDefinition(const Session &session, llvm::Function &function)
{
    const char *signature = findPrefixed(session, function);
    if (!signature && !function.hasLocalLinkage())
        signature = prof_replaced_allocator(function.getName().str().c_str());
    auto parameters = llvm::make_pointer_range(function.args());
    std::optional<Request> request =
        Request::of(signature, function, {parameters.begin(), parameters.end()});
    if (!request)
        return;
    request->begin(startOfBody(function));
    for (llvm::Instruction *exit : findExits(function)) {
        auto *returning = llvm::dyn_cast<llvm::ReturnInst>(exit);
        Builder builder(exit);
        if (returning && request->allocates())
            request->end(builder, returning->getReturnValue());
    }
}

std::optional<prof_event> allocatorEventOf(Kind kind)
{
    switch (kind) {
    case Kind::Free:
        return PROF_EVENT_FREE;
    case Kind::Request:
        return PROF_EVENT_REQUEST;
    case Kind::Allocation:
        return PROF_EVENT_ALLOCATION;
    default:
        return std::nullopt;
    }
}

} // namespace

void addAllocatorEvents(const Session &session, llvm::Function &function)
{
    std::vector<llvm::CallBase *> calls;
    for (llvm::Instruction &instruction : llvm::instructions(function))
        if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
            if (call->getCalledFunction())
                calls.push_back(call);
    for (llvm::CallBase *call : calls)
        reportCall(session, *call);
    reportDefinition(session, function);
}

void lowerAllocatorEvents(llvm::Function &function)
{
    for (const Placeholder &placeholder : findPlaceholders(function)) {
        std::optional<prof_event> event = allocatorEventOf(placeholder.kind);
        if (!event)
            continue;
        Builder builder(ifEventsWanted(placeholder.call));
        builder.SetCurrentDebugLocation(placeholder.call->getDebugLoc());
        callEvent(
            builder, *event,
            std::vector<llvm::Value *>(placeholder.call->arg_begin(), placeholder.call->arg_end()));
        placeholder.call->eraseFromParent();
    }
}

} // namespace profpass
