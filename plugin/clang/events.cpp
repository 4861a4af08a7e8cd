#include "clang/events.h"

#include "clang/compat.h"
#include "clang/positions.h"
#include "clang/probes.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MD5.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace profpass {
namespace {

// A pointer stays one, since turning it into an integer would count as letting it escape.
llvm::Value *widen(Builder &builder, char letter, llvm::Value *value)
{
    llvm::Type *word = builder.getInt64Ty();
    switch (letter) {
    case 'p':
        return builder.CreatePointerCast(value, compat::pointerType(builder.getContext()));
    case 'd':
        return builder.CreateBitCast(builder.CreateFPCast(value, builder.getDoubleTy()), word);
    case 'i':
        return builder.CreateSExt(value, word);
    case 'b':
    case 'u':
        return builder.CreateZExt(value, word);
    default:
        return builder.getInt64(0);
    }
}

std::optional<prof_event> eventOf(Kind kind)
{
    switch (kind) {
    case Kind::Enter:
        return PROF_EVENT_ENTER;
    case Kind::Leave:
        return PROF_EVENT_LEAVE;
    case Kind::Resume:
        return PROF_EVENT_RESUME;
    case Kind::Mark:
        return PROF_EVENT_MARK;
    default:
        return std::nullopt;
    }
}

void lowerEvent(const Session &session, const Placeholder &placeholder, prof_event event)
{
    llvm::Module &module = *placeholder.call->getModule();
    bool hasValues = event == PROF_EVENT_ENTER || event == PROF_EVENT_LEAVE;
    size_t subject = hasValues ? session.probed[placeholder.number].first : placeholder.number;
    std::vector<llvm::Value *> arguments = {recordOf(session, module, subject)};
    if (event == PROF_EVENT_ENTER) {
        Builder probe(placeholder.call);
        addSite(session, probe, PROF_SITE_SOURCE, subject);
        arguments.push_back(stringConstant(module, session.probed[placeholder.number].second));
    }
    Builder builder(ifEventsWanted(placeholder.call));
    llvm::append_range(arguments, placeholder.call->args());
    callEvent(builder, event, arguments);
    placeholder.call->eraseFromParent();
}

} // namespace

void addEntryAndExitEvents(Session &session, llvm::Function &function, size_t number,
                           const Signature &signature)
{
    const std::string &letters = signature.letters;
    size_t probed = session.probed.number({number, letters});
    Builder builder(startOfBody(function));
    // The probe's address must lie in this function, wherever that is inlined.
    if (llvm::DISubprogram *scope = function.getSubprogram())
        builder.SetCurrentDebugLocation(
            llvm::DILocation::get(function.getContext(), scope->getScopeLine(), 0, scope));
    std::vector<llvm::Value *> values;
    for (size_t index = 0; index < signature.values.size(); index++)
        values.push_back(widen(builder, letters[index + 1], signature.values[index]));
    createPlaceholder(builder, Kind::Enter, probed, values);

    for (llvm::Instruction *exit : findExits(function)) {
        auto *returning = llvm::dyn_cast<llvm::ReturnInst>(exit);
        if (!returning)
            continue;
        builder.SetInsertPoint(returning);
        createPlaceholder(builder, Kind::Leave, probed,
                          {widen(builder, letters.front(), returning->getReturnValue())});
    }
}

void addResumeEvents(llvm::Function &function, size_t number)
{
    for (llvm::Instruction *position : findResumptions(function)) {
        Builder builder(position);
        createPlaceholder(builder, Kind::Resume, number);
    }
}

void lowerEvents(const Session &session, llvm::Function &function)
{
    // Backwards, since splitting a block takes time for each instruction after the split.
    std::vector<Placeholder> placeholders = findPlaceholders(function);
    for (const Placeholder &placeholder : llvm::reverse(placeholders))
        if (std::optional<prof_event> event = eventOf(placeholder.kind))
            lowerEvent(session, placeholder, *event);
}

llvm::Instruction *ifEventsWanted(llvm::Instruction *position)
{
    Builder builder(position);
    llvm::Value *module = builder.CreatePointerCast(
        declareHidden(*position->getModule(), PROF_MODULE_SYMBOL, sizeof(prof_module)),
        compat::pointerType(builder.getContext()));
    llvm::Type *byte = builder.getInt8Ty();
    llvm::LoadInst *wanted = builder.CreateLoad(
        byte, builder.CreateConstGEP1_64(byte, module, offsetof(prof_module, events)), true);
    wanted->setMetadata("nosanitize", llvm::MDNode::get(builder.getContext(), {}));
    constexpr uint32_t usually = 2000;
    return llvm::SplitBlockAndInsertIfThen(
        builder.CreateIsNotNull(wanted), position, false,
        llvm::MDBuilder(builder.getContext()).createBranchWeights(1, usually));
}

void callEvent(Builder &builder, prof_event event, llvm::ArrayRef<llvm::Value *> arguments)
{
    llvm::Type *pointer = compat::pointerType(builder.getContext());
    auto *type =
        llvm::FunctionType::get(builder.getVoidTy(), {builder.getInt32Ty(), pointer}, true);
    llvm::FunctionCallee callee =
        builder.GetInsertBlock()->getModule()->getOrInsertFunction(PROF_EVENT_SYMBOL, type);
    llvm::cast<llvm::Function>(callee.getCallee())
        ->setVisibility(llvm::GlobalValue::HiddenVisibility);

    std::vector<llvm::Value *> all = {builder.getInt32(event),
                                      builder.CreatePointerCast(arguments.front(), pointer)};
    llvm::append_range(all, arguments.drop_front());
    llvm::CallInst *call = builder.CreateCall(callee, all);
    call->setDoesNotThrow();
    // The runtime tells frames apart by the caller's stack pointer.
    call->setTailCallKind(llvm::CallInst::TCK_NoTail);
    makeCheap(*call);
}

llvm::Constant *stringConstant(llvm::Module &module, llvm::StringRef text)
{
    std::string name = "profpass.text." + std::to_string(llvm::MD5Hash(text));
    llvm::GlobalVariable *variable = module.getNamedGlobal(name);
    if (!variable) {
        llvm::Constant *bytes = llvm::ConstantDataArray::getString(module.getContext(), text);
        variable = new llvm::GlobalVariable(module, bytes->getType(), true,
                                            llvm::GlobalValue::PrivateLinkage, bytes, name);
        variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
        variable->setAlignment(llvm::Align(1));
    }
    return variable;
}

} // namespace profpass
