#include "clang/tables.h"

#include "clang/placeholders.h"
#include "clang/target.h"

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MD5.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace profpass {
namespace {

// Call frame information cannot nest, and a dollar sign would stand for an operand.
std::string forUseInFunction(llvm::StringRef assembly)
{
    std::string text;
    while (!assembly.empty()) {
        auto [line, rest] = assembly.split('\n');
        assembly = rest;
        if (line.ltrim().consume_front(".cfi_"))
            continue;
        for (char character : line)
            text.append(character == '$' ? 2 : 1, character);
        text += '\n';
    }
    return text;
}

// ThinLTO imports no function with inline assembly from a module whose top-level assembly has local
// labels, which would end all inlining across files. It does not look inside functions.
void addInCarrier(llvm::Module &module, llvm::StringRef assembly)
{
    Builder builder(module.getContext());
    auto *carrier = llvm::Function::Create(
        llvm::FunctionType::get(builder.getVoidTy(), false), llvm::Function::WeakAnyLinkage,
        "__prof_tables_" + llvm::Twine::utohexstr(llvm::MD5Hash(assembly)), module);
    carrier->setVisibility(llvm::GlobalValue::HiddenVisibility);
    carrier->setDoesNotThrow();
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", carrier));
    createAssembly(builder, forUseInFunction(assembly));
    builder.CreateRetVoid();
    llvm::appendToCompilerUsed(module, {carrier});
}

} // namespace

void addTables(const Session &session, llvm::Module &module)
{
    for (const llvm::Function &function : module)
        if (function.isDeclaration() && !function.use_empty())
            prof_unit_import(session.unit.get(), function.getName().str().c_str());

    std::string assembly = prof_unit_finish(session.unit.get());
    if (session.compiler.getCodeGenOpts().PrepareForThinLTO)
        addInCarrier(module, assembly);
    else
        module.appendModuleInlineAsm(target::embed(session.compiler, assembly));
}

} // namespace profpass
