// The front-end action: checks the command line, and has the compiler run the passes.
#include "clang/compat.h"
#include "clang/frontend.h"
#include "clang/pipeline.h"
#include "clang/session.h"
#include "clang/source.h"
#include "clang/target.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/DeclGroup.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

namespace profpass {
namespace {

void offerHeaders(clang::CompilerInstance &compiler)
{
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.setPredefines(preprocessor.getPredefines() + "\n#ifndef " PROF_PLUGIN_MACRO
                                                              "\n#define " PROF_PLUGIN_MACRO
                                                              " 1\n#endif\n");
    auto directory =
        compiler.getFileManager().getOptionalDirectoryRef(prof_host_include_directory());
    if (directory)
        preprocessor.getHeaderSearchInfo().AddSystemSearchPath(
            clang::DirectoryLookup(*directory, clang::SrcMgr::C_System, false));
}

bool mayBeMerged(clang::CompilerInstance &compiler)
{
    clang::frontend::ActionKind action = compiler.getFrontendOpts().ProgramAction;
    return compiler.getCodeGenOpts().PrepareForLTO || action == clang::frontend::EmitBC ||
           action == clang::frontend::EmitLLVM;
}

// Sees each definition before the code generator does, and owns the session.
class Consumer : public clang::ASTConsumer, public clang::ASTMutationListener {
public:
    Consumer(clang::CompilerInstance &compiler, Options options)
        : session{compiler, std::move(options),
                  Unit(prof_unit_create(prof_host_runtime_path(), mayBeMerged(compiler)),
                       prof_unit_destroy),
                  mayBeMerged(compiler)}
    {
        clang::CodeGenOptions &generation = compiler.getCodeGenOpts();
        // The passes look up each function's declaration.
        generation.ClearASTBeforeBackend = false;
        // -save-temps leaves the passes to a later step, in which Clang runs no plugin.
        generation.DisableLLVMPasses = false;
        if (!generation.XRayInstrumentFunctions)
            compat::omitXRayIndex(generation);
        // Probes may keep a loop from being vectorised as a pragma asks. That is worth a warning,
        // but must not stop a build that has -Werror.
        compiler.getDiagnostics().setDiagnosticGroupWarningAsError("pass-failed", false);
        setCurrentSession(&session);
        compat::addPasses(generation, registerPasses);
    }

    ~Consumer() override
    {
        setCurrentSession(nullptr);
    }

    // Not earlier, since loading a precompiled header replaces the predefined macros.
    void Initialize(clang::ASTContext &) override
    {
        offerHeaders(session.compiler);
    }

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override
    {
        for (clang::Decl *declaration : group)
            keepDestructorsApart(*declaration);
        return true;
    }

    void HandleInlineFunctionDefinition(clang::FunctionDecl *function) override
    {
        keepDestructorsApart(*function);
    }

    void CompletedImplicitDefinition(const clang::FunctionDecl *function) override
    {
        keepDestructorsApart(*const_cast<clang::FunctionDecl *>(function));
    }

    clang::ASTMutationListener *GetASTMutationListener() override
    {
        return this;
    }

private:
    Session session;
};

bool isDevice(const llvm::Triple &target)
{
    return target.isNVPTX() || target.isAMDGPU() || target.isSPIR() || target.isSPIRV();
}

// Returns why this compilation cannot be instrumented, or nothing.
std::string findObstacle(const clang::CompilerInstance &compiler)
{
    const clang::CodeGenOptions &generation = compiler.getCodeGenOpts();
    if (compat::usesLegacyPassManager(generation))
        return "the legacy pass manager is not supported; remove -flegacy-pass-manager";
    if (generation.EnableSegmentedStacks)
        return PROF_NO_SPLIT_STACKS;
    if (generation.DisableLLVMPasses &&
        (!compiler.getLangOpts().Sanitize.empty() || generation.hasProfileClangInstr() ||
         generation.hasProfileIRInstr()))
        return "with -save-temps, sanitizers and profile instrumentation would run twice; "
               "remove one of the options";
    return target::findObstacle(compiler);
}

class Action : public clang::PluginASTAction {
    bool ParseArgs(const clang::CompilerInstance &compiler,
                   const std::vector<std::string> &arguments) override
    {
        if (isDevice(compiler.getTarget().getTriple()))
            return false;
        for (const std::string &argument : arguments) {
            if (const char *message = prof_options_apply(options.get(), argument.c_str())) {
                reportError(compiler, message);
                return false;
            }
        }
        std::string obstacle = findObstacle(compiler);
        if (!obstacle.empty())
            reportError(compiler, obstacle);
        return obstacle.empty();
    }

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                          llvm::StringRef) override
    {
        return std::make_unique<Consumer>(compiler, std::move(options));
    }

    ActionType getActionType() override
    {
        return AddBeforeMainAction;
    }

    Options options{prof_options_create(), prof_options_destroy};
};

const clang::FrontendPluginRegistry::Add<Action> registration("profpass", "count and probe calls");

} // namespace
} // namespace profpass
