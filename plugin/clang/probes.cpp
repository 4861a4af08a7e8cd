#include "clang/probes.h"

#include "clang/compat.h"
#include "clang/positions.h"
#include "clang/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

namespace profpass {
namespace {

bool isPlainSymbol(llvm::StringRef name)
{
    return !name.empty() && llvm::all_of(name, [](char character) {
        return llvm::isAlnum(character) || character == '_';
    });
}

// A jump becomes conditional only if it is alone in its block.
void keepTailCallsUnconditional(llvm::Function &function)
{
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
        auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (call && call->isTailCall() && isRealCall(*call)) {
            Builder builder(call);
            createAssembly(builder, "");
        }
    }
}

} // namespace

bool hasForeignProbes(const llvm::Function &function)
{
    for (const char *attribute : {"patchable-function-entry", "patchable-function",
                                  "function-instrument", "xray-instruction-threshold"})
        if (function.hasFnAttribute(attribute))
            return true;
    return false;
}

llvm::Constant *recordOf(const Session &session, llvm::Module &module, size_t function)
{
    return declareHidden(module, prof_unit_function_symbol(session.unit.get(), function),
                         sizeof(prof_function));
}

void addSite(const Session &session, Builder &builder, prof_site_kind kind, size_t function)
{
    const llvm::Function &holder = *builder.GetInsertBlock()->getParent();
    std::string symbol = holder.getName().str();
    bool stays = !session.merged && !holder.hasPrivateLinkage() && isPlainSymbol(symbol);
    createAssembly(builder, prof_unit_site(session.unit.get(), kind, function, "${:uid}",
                                           stays ? symbol.c_str() : nullptr));
}

void addProbes(const Session &session, llvm::Function &function, size_t number, bool entering)
{
    bool probed = entering && prof_options_probing(session.options.get()) != PROF_PROBING_NONE &&
                  !hasForeignProbes(function);
    Builder builder(&function.getEntryBlock().front());
    builder.SetCurrentDebugLocation({});
    addSite(session, builder, probed ? PROF_SITE_LLVM_BODY : PROF_SITE_BODY, number);
    if (!probed)
        return;

    if (!target::leavesProbeRegisters(function))
        addSite(session, builder, PROF_SITE_PRESERVE_ALL, number);
    function.addFnAttr("patchable-function-entry", std::to_string(PROF_PROBE_SIZE));
    function.addFnAttr("function-instrument", "xray-always");
    function.addFnAttr("xray-skip-entry");
    if (compat::misplacesTailProbes(function))
        keepTailCallsUnconditional(function);
    for (llvm::Instruction *position : findResumptions(function)) {
        builder.SetInsertPoint(position);
        addSite(session, builder, PROF_SITE_RESUME, number);
    }
}

} // namespace profpass
