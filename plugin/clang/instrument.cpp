#include "clang/instrument.h"

#include "clang/counters.h"
#include "clang/generator.h"
#include "clang/markers.h"
#include "clang/positions.h"
#include "clang/probes.h"
#include "clang/source.h"

#include <llvm/IR/Module.h>

namespace profpass {
namespace {

// Attributes, since the optimiser copies them to a function's clones and split-off parts.
constexpr llvm::StringLiteral numberAttribute = "profpass-function";
constexpr llvm::StringLiteral threadAttribute = "profpass-may-start-thread";

size_t addRecord(Session &session, const Origin &origin)
{
    prof_source_function record = {origin.names(), origin.place.line,
                                   origin.isStatic ? uint32_t{PROF_FUNCTION_STATIC} : 0,
                                   PROF_NO_FUNCTION, origin.repeated};
    return prof_unit_function(session.unit.get(), &record);
}

void prepareDefinition(Session &session, llvm::Function &function)
{
    Origin origin = findOrigin(session, function);
    // A thread that runs nothing but an OpenMP region is to be sampled too.
    if (origin.role == Role::Generated && function.getName().contains("omp_outlined"))
        function.addFnAttr(threadAttribute);
    if (origin.role == Role::Generated || origin.role == Role::Excluded)
        return;

    size_t number = addRecord(session, origin);
    function.addFnAttr(numberAttribute, std::to_string(number));
    keepEveryCall(function);
    if (origin.role == Role::Delegate)
        return;

    Builder builder(startOfBody(function));
    builder.SetCurrentDebugLocation({});
    addMarker(session, builder, number);
}

std::optional<size_t> takeNumber(llvm::Function &function)
{
    size_t number = 0;
    if (!function.hasFnAttribute(numberAttribute) ||
        function.getFnAttribute(numberAttribute).getValueAsString().getAsInteger(10, number))
        return std::nullopt;
    function.removeFnAttr(numberAttribute);
    return number;
}

// True of a delegate that has inlined the body, and not of the later parts of a coroutine.
bool enters(const Session &session, llvm::Function &function, size_t number)
{
    return llvm::any_of(findPlaceholders(function), [&](const Placeholder &placeholder) {
        return placeholder.counts() && session.entries[placeholder.number].count(number);
    });
}

bool needsCounters(llvm::Function &function)
{
    return function.hasFnAttribute(threadAttribute) ||
           llvm::any_of(findPlaceholders(function), std::mem_fn(&Placeholder::counts));
}

void addTables(Session &session, llvm::Module &module)
{
    for (const llvm::Function &function : module)
        if (function.isDeclaration() && !function.use_empty())
            prof_unit_import(session.unit.get(), function.getName().str().c_str());
    // With -masm=intel, some versions read a module's assembly in that syntax.
    bool intel = usesIntelSyntax(session);
    module.appendModuleInlineAsm(std::string(intel ? ".att_syntax\n" : "") +
                                 prof_unit_finish(session.unit.get()) +
                                 (intel ? "\n.intel_syntax noprefix" : ""));
}

} // namespace

void prepareModule(Session &session, llvm::Module &module)
{
    session.generator = findGenerator(session.compiler);
    if (!session.generator) {
        reportError(session.compiler, "cannot instrument code that another plugin generates");
        return;
    }
    for (llvm::Function &function : module) {
        if (!function.isDeclaration())
            prepareDefinition(session, function);
        else if (function.onlyReadsMemory() && isDeclaredByProgram(session, function))
            keepEveryCall(function);
    }
}

void lowerModule(Session &session, llvm::Module &module, llvm::FunctionAnalysisManager &analyses)
{
    std::vector<llvm::Function *> definitions;
    FunctionSet counted;
    for (llvm::Function &function : module) {
        if (function.isDeclaration())
            continue;
        definitions.push_back(&function);
        if (needsCounters(function))
            counted.insert(&function);
    }

    Threading threading(module, counted);
    for (llvm::Function *function : definitions) {
        std::optional<size_t> number = takeNumber(*function);
        bool entering = number && enters(session, *function, *number);
        if (counted.contains(function))
            lowerMarkers(session, *function, threading.storageOf(*function), analyses);
        if (number)
            addProbes(session, *function, *number, entering);
    }
    removePlaceholderDeclarations(module);
    addTables(session, module);
    session.generator = nullptr;
}

} // namespace profpass
