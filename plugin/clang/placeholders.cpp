#include "clang/placeholders.h"

#include "clang/compat.h"
#include "clang/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace profpass {
namespace {

constexpr llvm::StringLiteral placeholderPrefix = "profpass.";

llvm::FunctionType *typeOfCall(Builder &builder, llvm::Type *result,
                               llvm::ArrayRef<llvm::Value *> arguments)
{
    llvm::SmallVector<llvm::Type *> types;
    for (llvm::Value *argument : arguments)
        types.push_back(argument->getType());
    return llvm::FunctionType::get(result ? result : builder.getVoidTy(), types, false);
}

template <typename Callable> void makeHarmless(Callable &callable)
{
    callable.setOnlyAccessesInaccessibleMemory();
    for (auto attribute : {llvm::Attribute::NoUnwind, llvm::Attribute::WillReturn,
                           llvm::Attribute::NoSync, llvm::Attribute::NoFree})
        callable.addFnAttr(attribute);
}

llvm::Function *declarePlaceholder(llvm::Module &module, llvm::StringRef name,
                                   llvm::FunctionType *type)
{
    auto *callee = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
    makeHarmless(*callee);
    callee->setDoesNotRecurse();
    compat::setNoCallback(*callee);
    // Showing the address of a local variable must not prevent later tail calls.
    for (llvm::Argument &argument : callee->args())
        if (argument.getType()->isPointerTy())
            compat::setDoesNotCapture(argument);
    return callee;
}

} // namespace

void makeCheap(llvm::CallInst &call)
{
    call.addFnAttr(llvm::Attribute::get(call.getContext(), "call-inline-cost", "0"));
}

llvm::CallInst *createPlaceholder(Builder &builder, Kind kind, size_t number,
                                  llvm::ArrayRef<llvm::Value *> arguments)
{
    llvm::Module &module = *builder.GetInsertBlock()->getModule();
    std::string name = placeholderPrefix.str() + static_cast<char>(kind) + std::to_string(number);
    llvm::Function *callee = module.getFunction(name);
    if (!callee) {
        llvm::Type *result = kind == Kind::Pin ? arguments.front()->getType() : nullptr;
        callee = declarePlaceholder(module, name, typeOfCall(builder, result, arguments));
    }
    llvm::CallInst *call = builder.CreateCall(callee, arguments);
    makeCheap(*call);
    return call;
}

std::optional<Placeholder> asPlaceholder(llvm::Instruction &instruction)
{
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    if (!callee || callee->isIntrinsic())
        return std::nullopt;
    llvm::StringRef name = callee->getName();
    size_t number = 0;
    if (!name.consume_front(placeholderPrefix) || name.substr(1).getAsInteger(10, number))
        return std::nullopt;
    return Placeholder{call, static_cast<Kind>(name.front()), number};
}

std::vector<Placeholder> findPlaceholders(llvm::Function &function)
{
    std::vector<Placeholder> found;
    for (llvm::Instruction &instruction : llvm::instructions(function))
        if (auto placeholder = asPlaceholder(instruction))
            found.push_back(*placeholder);
    return found;
}

void removePlaceholderDeclarations(llvm::Module &module)
{
    for (llvm::Function &function : llvm::make_early_inc_range(module))
        if (function.use_empty() && function.getName().consume_front(placeholderPrefix))
            function.eraseFromParent();
}

llvm::CallInst *createAssembly(Builder &builder, const llvm::Twine &text,
                               llvm::StringRef constraints, llvm::Type *result,
                               llvm::ArrayRef<llvm::Value *> arguments)
{
    std::string all = constraints.str() + (constraints.empty() ? "" : ",") + target::flagsClobber;
    auto *assembly =
        llvm::InlineAsm::get(typeOfCall(builder, result, arguments), text.str(), all, true);
    llvm::CallInst *call = builder.CreateCall(assembly, arguments);
    makeHarmless(*call);
    makeCheap(*call);
    return call;
}

llvm::Value *createOperation(Builder &builder, prof_operation operation,
                             llvm::ArrayRef<llvm::Value *> inputs, const std::string &symbol,
                             size_t offset)
{
    const prof_snippet &snippet = prof_target.snippets[operation];
    llvm::SmallVector<llvm::StringRef> constraints;
    for (const char *output : {snippet.result, snippet.scratch})
        if (output)
            constraints.push_back(output);
    llvm::Type *word = builder.getInt64Ty();
    llvm::Type *outputs[] = {nullptr, word, llvm::StructType::get(word, word)};
    llvm::Type *result = outputs[constraints.size()];
    constraints.append(snippet.inputs, snippet.inputs + inputs.size());

    std::unique_ptr<char, void (*)(void *)> text(
        prof_snippet_text(operation, PROF_NOTATION_LLVM, symbol.c_str(), offset), free);
    llvm::Value *call =
        createAssembly(builder, text.get(), llvm::join(constraints, ","), result, inputs);
    return snippet.result && snippet.scratch ? builder.CreateExtractValue(call, 0) : call;
}

llvm::GlobalVariable *declareHidden(llvm::Module &module, llvm::StringRef symbol, size_t size)
{
    llvm::GlobalVariable *variable = module.getNamedGlobal(symbol);
    if (variable)
        return variable;
    auto *bytes = llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), size);
    variable = new llvm::GlobalVariable(module, bytes, false, llvm::GlobalValue::ExternalLinkage,
                                        nullptr, symbol);
    variable->setVisibility(llvm::GlobalValue::HiddenVisibility);
    return variable;
}

} // namespace profpass
