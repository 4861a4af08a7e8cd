#include "clang/counters.h"

#include "clang/addresses.h"
#include "clang/markers.h"
#include "clang/runs.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/LoopInfo.h>

namespace profpass {
namespace {

// The entry's counter goes before the prologue's end, where a debugger does not stop.
void moveTo(Builder &builder, llvm::Instruction *position)
{
    builder.SetInsertPoint(position);
    if (position == &position->getFunction()->getEntryBlock().front())
        builder.SetCurrentDebugLocation({});
}

void update(prof_operation increment, prof_operation add, const std::string &symbol,
            const Counter &counter, llvm::SmallVector<llvm::Value *, 2> inputs = {})
{
    if (counter.amount)
        inputs.push_back(counter.amount);
    Builder builder(counter.position);
    moveTo(builder, counter.position);
    createOperation(builder, counter.amount ? add : increment, inputs, symbol, counter.offset);
}

void countDirectly(const Session &session, llvm::Function &function, const Counters &counters,
                   bool attaches)
{
    for (const Counter &counter : counters.all) {
        if (!attaches || !counter.atEntry) {
            update(PROF_INCREMENT_DIRECT, PROF_ADD_DIRECT, counters.symbol, counter);
            continue;
        }
        // The attribute would not follow the code into a function that inlines it later.
        if (!session.merged)
            function.addFnAttr(llvm::Attribute::NoRedZone);
        Builder builder(function.getContext());
        moveTo(builder, &function.getEntryBlock().front());
        createOperation(builder, session.merged ? PROF_COUNT_DOWN : PROF_COUNT_DOWN_AT_ENTRY, {},
                        counters.symbol, counter.offset);
    }
}

void countShared(const Counters &counters)
{
    for (const Counter &counter : counters.all)
        update(PROF_INCREMENT_SHARED, PROF_ADD_SHARED, counters.symbol, counter);
}

void countDisplaced(llvm::Function &function, const Counters &counters, bool attaches,
                    const llvm::LoopInfo *loops, Invalidator switchesThreads)
{
    Builder builder(function.getContext());
    llvm::Instruction *entry = &function.getEntryBlock().front();
    auto computeAddress = [&](llvm::Instruction *position) {
        moveTo(builder, position);
        return createOperation(builder,
                               attaches && position == entry ? PROF_ATTACH_AND_FIND_COUNTERS
                                                             : PROF_FIND_COUNTERS,
                               {}, counters.symbol);
    };

    std::vector<llvm::Instruction *> positions;
    for (const Counter &counter : counters.all)
        positions.push_back(counter.position);
    if (attaches)
        positions.push_back(entry);
    auto addresses = provideAddresses(function, positions, loops, switchesThreads, computeAddress);
    for (const Counter &counter : counters.all)
        update(PROF_INCREMENT_DISPLACED, PROF_ADD_DISPLACED, counters.symbol, counter,
               {addresses[counter.position]});
}

bool mayInherit(const llvm::Function &function, const FunctionSet &waiting)
{
    return function.hasLocalLinkage() && !function.hasOptNone() &&
           llvm::all_of(function.uses(), [&](const llvm::Use &use) {
               const auto *call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
               return call && call->isCallee(&use) && call->getFunction() != &function &&
                      waiting.contains(call->getFunction());
           });
}

void markEntryInCallers(Session &session, llvm::Function &function, prof_tally entries)
{
    for (llvm::User *call : function.users()) {
        Builder builder(llvm::cast<llvm::CallBase>(call));
        addMarker(session, builder, entries);
    }
}

} // namespace

void lowerMarkers(Session &session, llvm::Function &function, const Threading &threading,
                  const FunctionSet &waiting, llvm::FunctionAnalysisManager &analyses)
{
    Storage storage = threading.storageOf(function);
    std::vector<Placeholder> markers = findPlaceholders(function);
    llvm::erase_if(markers, [](const Placeholder &placeholder) { return !placeholder.counts(); });
    bool branches = llvm::any_of(markers, [](const Placeholder &marker) {
        return !marker.call->getParent()->isEntryBlock();
    });

    Counters counters = planCounters(
        session, function, storage, !storage.attaches && mayInherit(function, waiting),
        branches ? &analyses.getResult<llvm::BlockFrequencyAnalysis>(function) : nullptr);
    if (storage.form == PROF_COUNTERS_DIRECT)
        countDirectly(session, function, counters, storage.attaches);
    else if (storage.form == PROF_COUNTERS_SHARED)
        countShared(counters);
    else
        countDisplaced(function, counters, storage.attaches,
                       branches ? &analyses.getResult<llvm::LoopAnalysis>(function) : nullptr,
                       [&](llvm::Instruction &call) { return threading.maySwitchThreads(call); });
    for (const Placeholder &marker : markers)
        marker.call->eraseFromParent();
    if (counters.inherited)
        markEntryInCallers(session, function, *counters.inherited);
}

} // namespace profpass
