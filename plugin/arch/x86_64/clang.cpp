#include "clang/target.h"

#include "clang/compat.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/IRBuilder.h>

namespace profpass::target {
namespace {

bool usesIntelSyntax(const clang::CompilerInstance &compiler)
{
    return compiler.getCodeGenOpts().getInlineAsmDialect() == clang::CodeGenOptions::IAD_Intel;
}

} // namespace

std::string findObstacle(const clang::CompilerInstance &compiler)
{
    const llvm::Triple &triple = compiler.getTarget().getTriple();
    if (triple.getArch() != llvm::Triple::x86_64 || triple.isX32() || !triple.isOSLinux())
        return "only x86-64 Linux is supported, and the target is " + triple.str();
    if (compiler.getCodeGenOpts().DisableIntegratedAS && usesIntelSyntax(compiler))
        return "-masm=intel needs Clang's own assembler; remove -fno-integrated-as";
    return {};
}

std::string embed(const clang::CompilerInstance &compiler, const std::string &text)
{
    return usesIntelSyntax(compiler) ? ".att_syntax\n" + text + "\n.intel_syntax noprefix" : text;
}

const char *const flagsClobber = "~{flags}";

const char *floatConstraint(const llvm::Function &function)
{
    llvm::StringRef features = function.getFnAttribute("target-features").getValueAsString();
    return features.contains("-sse2") ? nullptr : "=x";
}

llvm::Value *frameAddress(llvm::IRBuilderBase &builder)
{
    llvm::Value *slot = builder.CreateIntrinsic(llvm::Intrinsic::addressofreturnaddress,
                                                {compat::pointerType(builder.getContext())}, {});
    return builder.CreateAdd(builder.CreatePtrToInt(slot, builder.getInt64Ty()),
                             builder.getInt64(sizeof(uint64_t)));
}

bool leavesProbeRegisters(const llvm::Function &function)
{
    llvm::CallingConv::ID convention = function.getCallingConv();
    bool usual = convention == llvm::CallingConv::C || convention == llvm::CallingConv::Fast ||
                 convention == llvm::CallingConv::Win64 ||
                 convention == llvm::CallingConv::X86_64_SysV;
    return usual && !function.hasFnAttribute("no_caller_saved_registers") &&
           !function.getAttributes().hasAttrSomewhere(llvm::Attribute::Nest);
}

} // namespace profpass::target
