#include "clang/loops.h"

#include "clang/compat.h"
#include "clang/markers.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace profpass {
namespace {

std::vector<Placeholder> findOwnMarkers(llvm::Loop &loop, const llvm::LoopInfo &loops)
{
    std::vector<Placeholder> markers;
    for (llvm::BasicBlock *block : loop.blocks()) {
        if (loops.getLoopFor(block) != &loop)
            continue;
        for (llvm::Instruction &instruction : *block) {
            auto placeholder = asPlaceholder(instruction);
            if (placeholder && placeholder->counts())
                markers.push_back(*placeholder);
        }
    }
    return markers;
}

bool isUnobservable(const llvm::Loop &loop)
{
    for (llvm::BasicBlock *block : loop.blocks())
        for (llvm::Instruction &instruction : *block)
            if (instruction.isAtomic() || endsRun(instruction))
                return false;
    return true;
}

bool isBounded(llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses)
{
    for (llvm::Loop *member : loop.getLoopsInPreorder())
        if (!analyses.SE.hasLoopInvariantBackedgeTakenCount(member))
            return false;
    llvm::LoopBlocksRPO order(&loop);
    order.perform(&analyses.LI);
    return !llvm::containsIrreducibleCFG<const llvm::BasicBlock *>(order, analyses.LI);
}

class Hoister {
public:
    Hoister(Session &session, llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses)
        : session(session), loop(loop), analyses(analyses),
          before(loop.getLoopPreheader()->getTerminator()),
          after(&*loop.getUniqueExitBlock()->getFirstInsertionPt())
    {
    }

    bool hoist(llvm::ArrayRef<Placeholder> markers, Hoisting hoisting)
    {
        llvm::MapVector<llvm::Value *, Entries> totals;
        Entries pending;
        for (const Placeholder &marker : markers) {
            llvm::Value *total = computeTotal(marker);
            if (!total && hoisting == Hoisting::Summed && loop.isInnermost())
                total = sumUp(marker);
            if (!total)
                continue;
            for (auto [tally, times] : session.entries[marker.number]) {
                addTo(totals[total], tally, times);
                pending[prof_tally_pending(tally)] = 1;
            }
            marker.call->eraseFromParent();
        }
        for (const auto &[total, entries] : totals)
            if (!entries.empty())
                createPlaceholder(after, Kind::Total, session.entries.number(entries), {total});
        if (!pending.empty())
            enclose(pending);
        return !pending.empty();
    }

private:
    void enclose(const Entries &pending)
    {
        createPlaceholder(before, Kind::Marker, session.entries.number(pending));
        Entries ended;
        for (auto [tally, times] : pending)
            ended[tally] = -times;
        createPlaceholder(after, Kind::Marker, session.entries.number(ended));
    }

    llvm::Value *timesOf(const Placeholder &marker)
    {
        return marker.kind == Kind::Total ? marker.call->getArgOperand(0) : before.getInt64(1);
    }

    // Null unless the marker runs alike in every iteration.
    llvm::Value *computeTotal(const Placeholder &marker)
    {
        llvm::ScalarEvolution &evolution = analyses.SE;
        const llvm::BasicBlock *block = marker.call->getParent();
        const llvm::SCEV *times = evolution.getSCEV(timesOf(marker));
        const llvm::SCEV *trips = evolution.getBackedgeTakenCount(&loop);
        if (!analyses.DT.dominates(block, loop.getLoopLatch()) ||
            !evolution.isLoopInvariant(times, &loop) ||
            evolution.getTypeSizeInBits(trips->getType()) > 64)
            return nullptr;

        trips = evolution.getNoopOrZeroExtend(trips, before.getInt64Ty());
        if (analyses.DT.dominates(block, loop.getExitingBlock()))
            trips = evolution.getAddExpr(trips, evolution.getOne(before.getInt64Ty()));
        const llvm::SCEV *total = evolution.getMulExpr(trips, times);

        auto expander = compat::createExpander<llvm::SCEVExpander>(
            evolution, block->getModule()->getDataLayout());
        llvm::Instruction *position = &*before.GetInsertPoint();
        if (!compat::canExpandAt(expander, evolution, total, position))
            return nullptr;
        return expander.expandCodeFor(total, before.getInt64Ty(), position);
    }

    // A narrow sum lets more iterations fit in a vector.
    llvm::Type *typeOfSum(const Placeholder &marker)
    {
        bool fits =
            marker.kind == Kind::Marker && analyses.SE.getSmallConstantMaxTripCount(&loop) != 0;
        return fits ? before.getInt32Ty() : before.getInt64Ty();
    }

    // Counts in a register, which the vectoriser takes for a reduction.
    llvm::Value *sumUp(const Placeholder &marker)
    {
        llvm::BasicBlock *header = loop.getHeader();
        llvm::Type *type = typeOfSum(marker);
        llvm::PHINode *sum = Builder(&header->front()).CreatePHI(type, 2);
        Builder inside(marker.call);
        llvm::Value *next = inside.CreateAdd(sum, inside.CreateTrunc(timesOf(marker), type));

        llvm::SSAUpdater values;
        values.Initialize(type, "entries");
        values.AddAvailableValue(header, sum);
        values.AddAvailableValue(marker.call->getParent(), next);
        sum->addIncoming(llvm::ConstantInt::get(type, 0), loop.getLoopPreheader());
        sum->addIncoming(values.GetValueAtEndOfBlock(loop.getLoopLatch()), loop.getLoopLatch());

        llvm::BasicBlock *exit = loop.getUniqueExitBlock();
        llvm::Value *last = values.GetValueAtEndOfBlock(loop.getExitingBlock());
        llvm::PHINode *total = Builder(&exit->front()).CreatePHI(type, 1);
        for (llvm::BasicBlock *predecessor : llvm::predecessors(exit))
            total->addIncoming(last, predecessor);
        return after.CreateZExt(total, before.getInt64Ty());
    }

    Session &session;
    llvm::Loop &loop;
    llvm::LoopStandardAnalysisResults &analyses;
    Builder before;
    Builder after;
};

} // namespace

bool hoistMarkers(Session &session, llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
                  Hoisting hoisting)
{
    if (!loop.isLoopSimplifyForm() || !loop.getExitingBlock() || !loop.getUniqueExitBlock() ||
        !analyses.DT.dominates(loop.getExitingBlock(), loop.getLoopLatch()))
        return false;
    std::vector<Placeholder> markers = findOwnMarkers(loop, analyses.LI);
    if (markers.empty() || !isUnobservable(loop) || !isBounded(loop, analyses))
        return false;
    return Hoister(session, loop, analyses).hoist(markers, hoisting);
}

} // namespace profpass
