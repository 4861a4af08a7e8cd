#include "clang/instrument.h"

#include "clang/allocators.h"
#include "clang/calls.h"
#include "clang/counters.h"
#include "clang/events.h"
#include "clang/generator.h"
#include "clang/markers.h"
#include "clang/marks.h"
#include "clang/positions.h"
#include "clang/probes.h"
#include "clang/source.h"
#include "clang/tables.h"
#include "clang/tails.h"
#include "clang/types.h"
#include "clang/unwinding.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/Module.h>

namespace profpass {
namespace {

// Attributes, since the optimiser copies them to a function's clones and split-off parts.
constexpr llvm::StringLiteral numberAttribute = "profpass-function";
constexpr llvm::StringLiteral threadAttribute = "profpass-may-start-thread";

size_t addRecord(Session &session, const llvm::Function &function, const Origin &origin)
{
    uint32_t flags = origin.isStatic ? uint32_t{PROF_FUNCTION_STATIC} : 0;
    if (hasForeignProbes(function))
        flags |= PROF_FUNCTION_FOREIGN_PROBES;
    prof_source_function record = {origin.names(), origin.where.line, flags, PROF_NO_FUNCTION,
                                   origin.repeated};
    return prof_unit_function(session.unit.get(), &record);
}

// A mark needs an owner, even in a function that the compiler made up for an OpenMP region.
Origin adoptGenerated(const Session &session, const llvm::Function &function, const MarkUse &mark)
{
    std::string name = function.getName().str();
    return {Role::Body, name, name, findLine(session, mark.location), true};
}

// Each step adds its code ahead of the last one's, so a function starts with its marker.
void prepareBody(Session &session, llvm::Function &function, const Origin &origin, size_t number,
                 llvm::ArrayRef<MarkUse> marks)
{
    prof_probing probing = prof_options_probing(session.options.get());
    prof_names names = origin.names();
    bool selected = prof_options_probe_source(session.options.get(), &names);
    if (probing != PROF_PROBING_NONE)
        addTypes(session, function);
    addAllocatorEvents(session, function);
    if (!marks.empty())
        addMarks(session, function, number, origin.repeated);
    if (selected || !marks.empty())
        addEntryAndExitEvents(session, function, number, findSignature(session, function));
    // Even a function that is not selected may catch what one inlined into it throws.
    if (probing == PROF_PROBING_SOURCE && marks.empty())
        addResumeEvents(function, number);

    Builder builder(startOfBody(function));
    builder.SetCurrentDebugLocation({});
    addMarker(session, builder, prof_tally_of(PROF_TALLY_FUNCTION, number));
}

void prepareDefinition(Session &session, llvm::Function &function, Subjects &subjects)
{
    Origin origin = findOrigin(session, function);
    std::vector<MarkUse> marks = findMarks(function);
    if (origin.role == Role::Generated && !marks.empty())
        origin = adoptGenerated(session, function, marks.front());
    // A thread that runs nothing but an OpenMP region is to be sampled too.
    if (origin.role == Role::Generated && function.getName().contains("omp_outlined"))
        function.addFnAttr(threadAttribute);
    if (origin.role == Role::Generated || origin.role == Role::Excluded)
        return;

    size_t number = addRecord(session, function, origin);
    subjects[&function] = {number, origin.role};
    function.addFnAttr(numberAttribute, std::to_string(number));
    if (origin.isPlainMethod)
        function.addFnAttr(plainMethodAttribute);
    keepEveryCall(function);
    if (origin.role == Role::Body)
        prepareBody(session, function, origin, number, marks);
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
        return placeholder.counts() && session.entries[placeholder.number].count(
                                           prof_tally_of(PROF_TALLY_FUNCTION, number));
    });
}

bool needsCounters(llvm::Function &function)
{
    return function.hasFnAttribute(threadAttribute) ||
           llvm::any_of(findPlaceholders(function), std::mem_fn(&Placeholder::counts));
}

// As far as recursion allows: only then can a function leave it to its callers to count its entry.
std::vector<llvm::Function *> calleesFirst(llvm::Module &module)
{
    llvm::CallGraph graph(module);
    llvm::SmallPtrSet<llvm::CallGraphNode *, 8> visited;
    std::vector<llvm::Function *> definitions;
    for (llvm::Function &root : module)
        for (llvm::CallGraphNode *node : llvm::post_order_ext(graph[&root], visited))
            if (node->getFunction() && !node->getFunction()->isDeclaration())
                definitions.push_back(node->getFunction());
    return definitions;
}

} // namespace

void prepareModule(Session &session, llvm::Module &module)
{
    session.generator = findGenerator(session.compiler);
    if (!session.generator) {
        reportError(session.compiler, "cannot instrument code that another plugin generates");
        return;
    }
    checkMarkNames(session, module);
    Subjects subjects;
    for (llvm::Function &function : module) {
        if (!function.isDeclaration())
            prepareDefinition(session, function, subjects);
        else if (function.onlyReadsMemory() && isDeclaredByProgram(session, function))
            keepEveryCall(function);
    }
    markCalls(session, module, subjects);
}

void lowerModule(Session &session, llvm::Module &module, llvm::FunctionAnalysisManager &analyses)
{
    std::vector<llvm::Function *> definitions = calleesFirst(module);
    FunctionSet counted;
    for (llvm::Function *function : definitions)
        if (needsCounters(*function))
            counted.insert(function);

    Threading threading(module, counted);
    FunctionSet waiting = counted;
    for (llvm::Function *function : definitions) {
        std::optional<size_t> number = takeNumber(*function);
        bool entering = number && enters(session, *function, *number);
        if (restoreTailCalls(session, *function))
            analyses.invalidate(*function, llvm::PreservedAnalyses::none());
        if (counted.contains(function))
            lowerMarkers(session, *function, threading, waiting, analyses);
        waiting.erase(function);
        lowerMarks(session, *function);
        lowerEvents(session, *function);
        lowerTypes(session, *function);
        lowerAllocatorEvents(*function);
        if (number)
            addProbes(session, *function, *number, entering);
        requireUnwindTables(session, *function);
    }
    removePlaceholderDeclarations(module);
    addTables(session, module);
    session.generator = nullptr;
}

} // namespace profpass
