#include "clang/pipeline.h"

#include "clang/compat.h"
#include "clang/instrument.h"
#include "clang/loops.h"
#include "clang/markers.h"
#include "clang/marks.h"
#include "clang/types.h"

#include <llvm/Passes/PassBuilder.h>
#if PROF_LOADS_AS_PASS_PLUGIN
#include <llvm/Passes/PassPlugin.h>
#endif

namespace profpass {
namespace {

Session *currentSession;

// The passes at the two ends are required, so that they also run at -O0.
struct PreparePass : llvm::PassInfoMixin<PreparePass> {
    Session &session;

    static bool isRequired()
    {
        return true;
    }

    llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &)
    {
        prepareModule(session, module);
        return llvm::PreservedAnalyses::none();
    }
};

struct LowerPass : llvm::PassInfoMixin<LowerPass> {
    Session &session;

    static bool isRequired()
    {
        return true;
    }

    llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses)
    {
        // With -ffat-lto-objects the pipeline ends twice.
        if (!session.generator)
            return llvm::PreservedAnalyses::all();
        auto &proxy = analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module);
        lowerModule(session, module, proxy.getManager());
        return llvm::PreservedAnalyses::none();
    }
};

struct TidyPass : llvm::PassInfoMixin<TidyPass> {
    Session &session;
    std::shared_ptr<TypeKeeper> types;

    llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &)
    {
        types->update(function);
        bool pruned = settleTypes(session, function);
        pruned |= session.hasMarks && pruneMarks(function);
        if (!mergeMarkers(session, function) && !pruned)
            return llvm::PreservedAnalyses::all();
        return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
    }
};

struct HoistPass : llvm::PassInfoMixin<HoistPass> {
    Session &session;
    Hoisting hoisting;

    llvm::PreservedAnalyses run(llvm::Loop &loop, llvm::LoopAnalysisManager &,
                                llvm::LoopStandardAnalysisResults &analyses, llvm::LPMUpdater &)
    {
        if (!hoistMarkers(session, loop, analyses, hoisting))
            return llvm::PreservedAnalyses::all();
        return llvm::getLoopPassPreservedAnalyses();
    }
};

} // namespace

void setCurrentSession(Session *session)
{
    currentSession = session;
}

// Versions differ in the arguments that follow the pass manager.
void registerPasses(llvm::PassBuilder &builder)
{
    if (!currentSession)
        return;
    Session &session = *currentSession;
    builder.registerPipelineStartEPCallback([&session](llvm::ModulePassManager &passes, auto...) {
        passes.addPass(PreparePass{{}, session});
    });
    auto types = std::make_shared<TypeKeeper>();
    builder.registerPeepholeEPCallback(
        [&session, types](llvm::FunctionPassManager &passes, auto...) {
            passes.addPass(TidyPass{{}, session, types});
        });
    builder.registerLateLoopOptimizationsEPCallback(
        [&session](llvm::LoopPassManager &passes, llvm::OptimizationLevel level) {
            if (level != llvm::OptimizationLevel::O0)
                passes.addPass(HoistPass{{}, session, Hoisting::Computed});
        });
    builder.registerVectorizerStartEPCallback([&session](llvm::FunctionPassManager &passes,
                                                         llvm::OptimizationLevel level) {
        if (level != llvm::OptimizationLevel::O0)
            passes.addPass(
                llvm::createFunctionToLoopPassAdaptor(HoistPass{{}, session, Hoisting::Summed}));
    });
    builder.registerOptimizerLastEPCallback([&session](llvm::ModulePassManager &passes, auto...) {
        passes.addPass(LowerPass{{}, session});
    });
}

} // namespace profpass

#if PROF_LOADS_AS_PASS_PLUGIN
extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "profpass", PROFPASS_VERSION, profpass::registerPasses};
}
#endif
