#include "clang/probes.h"

#include "clang/compat.h"
#include "clang/positions.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace profpass {
namespace {

// Another tool's patch sites would be taken for ours, or would be where ours have to go.
bool hasForeignProbes(const llvm::Function &function)
{
    for (const char *attribute : {"patchable-function-entry", "patchable-function",
                                  "function-instrument", "xray-instruction-threshold"})
        if (function.hasFnAttribute(attribute))
            return true;
    return false;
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

llvm::Constant *recordOf(const Session &session, llvm::Module &module, size_t function)
{
    auto *record = llvm::cast<llvm::GlobalVariable>(
        module.getOrInsertGlobal(prof_unit_function_symbol(session.unit.get(), function),
                                 llvm::Type::getInt32Ty(module.getContext())));
    record->setVisibility(llvm::GlobalValue::HiddenVisibility);
    return record;
}

void addSite(const Session &session, Builder &builder, prof_site_kind kind, size_t function)
{
    createAssembly(builder, prof_unit_site(session.unit.get(), kind, function, "${:uid}", nullptr));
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
