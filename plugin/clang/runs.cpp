#include "clang/runs.h"

#include "common/calls.h"
#include "clang/markers.h"
#include "clang/positions.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/CFG.h>

namespace profpass {
namespace {

struct Run {
    llvm::Instruction *start;
    unsigned flags = 0;
    llvm::Value *amount = nullptr;
    llvm::SmallVector<size_t, 1> markers = {};
};

constexpr unsigned openAtBothEnds = PROF_RUN_OPEN_START | PROF_RUN_OPEN_END;

// A counter between a call and the return would keep the call from becoming a jump.
bool leadsStraightToReturn(const llvm::BasicBlock &block)
{
    const llvm::BasicBlock *next = block.getSingleSuccessor();
    return llvm::isa<llvm::ReturnInst>((next ? next : &block)->getTerminator());
}

// Unoptimised code counts right even after a fault there.
bool surelyReturns(const llvm::Instruction &instruction)
{
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    return callee && callee->isDeclaration() && !call->getFunction()->hasOptNone() &&
           prof_surely_returns(callee->getName().str().c_str());
}

class RunGraph {
public:
    explicit RunGraph(llvm::Function &function)
    {
        for (llvm::BasicBlock &block : function)
            addBlock(block);
        runs.front().flags |= PROF_RUN_OPEN_START;
        llvm::SmallVector<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>> backEdges;
        llvm::FindFunctionBackedges(function, backEdges);
        for (auto [latch, header] : backEdges)
            runs[firstRuns[header]].flags |= PROF_RUN_OPEN_START;
        for (auto [run, successor] : exits)
            edges.emplace_back(run, firstRuns[successor]);
    }

    std::vector<Run> runs;
    std::vector<std::pair<size_t, size_t>> edges;

private:
    size_t addRun(Run run)
    {
        runs.push_back(std::move(run));
        return runs.size() - 1;
    }

    void addBlock(llvm::BasicBlock &block)
    {
        size_t current = addRun({&*block.getFirstInsertionPt()});
        firstRuns[&block] = current;
        if (block.isEHPad())
            runs[current].flags |= PROF_RUN_OPEN_START;
        for (llvm::Instruction &instruction : block)
            current = addInstruction(instruction, current);

        if (llvm::succ_empty(&block))
            runs[current].flags |= PROF_RUN_OPEN_END;
        bool cramped = llvm::succ_empty(&block) ||
                       (current != firstRuns[&block] && leadsStraightToReturn(block));
        if (cramped && current != 0 && runs[current].markers.empty())
            runs[current].flags |= PROF_RUN_NO_ROOM;
        for (llvm::BasicBlock *successor : llvm::successors(&block))
            exits.emplace_back(current, successor);
    }

    // Returns the run that goes on after the instruction.
    size_t addInstruction(llvm::Instruction &instruction, size_t current)
    {
        auto placeholder = asPlaceholder(instruction);
        if (placeholder && placeholder->kind == Kind::Marker) {
            // Unoptimised code counts right even where a fault ends it between two markers.
            if (instruction.getFunction()->hasOptNone() &&
                (current != 0 || !runs[0].markers.empty()))
                current = splitRun(current, instruction);
            runs[current].markers.push_back(placeholder->number);
        }
        if (placeholder && placeholder->kind == Kind::Total)
            addTotal(*placeholder, current);
        if (!endsRun(instruction) || surelyReturns(instruction))
            return current;
        if (!instruction.isTerminator())
            return splitRun(current, *instruction.getNextNode());
        runs[current].flags |= PROF_RUN_OPEN_END;
        return current;
    }

    size_t splitRun(size_t current, llvm::Instruction &next)
    {
        runs[current].flags |= PROF_RUN_OPEN_END;
        return addRun({&next, PROF_RUN_OPEN_START});
    }

    // A total is a run apart from the flow. Those of one run that add the same amount share it.
    void addTotal(const Placeholder &total, size_t current)
    {
        llvm::Value *amount = total.call->getArgOperand(0);
        for (size_t run = current + 1; run < runs.size(); run++) {
            if (runs[run].amount == amount) {
                runs[run].markers.push_back(total.number);
                return;
            }
        }
        addRun({total.call, openAtBothEnds | PROF_RUN_PINNED, amount, {total.number}});
    }

    llvm::DenseMap<const llvm::BasicBlock *, size_t> firstRuns;
    std::vector<std::pair<size_t, const llvm::BasicBlock *>> exits;
};

// A function that crashes must show the call in which it did, so its own count is never derived
// from counters further on.
unsigned entryFlags(const Run &entry, Storage storage)
{
    if (storage.attaches && storage.form == PROF_COUNTERS_DIRECT)
        return PROF_RUN_PINNED | PROF_RUN_COUNTS_DOWN;
    return entry.markers.empty() ? 0 : PROF_RUN_PINNED;
}

void describe(const Session &session, const RunGraph &graph,
              const llvm::BlockFrequencyInfo *frequencies, prof_flow *flow)
{
    for (const Run &run : graph.runs) {
        uint64_t frequency =
            frequencies ? frequencies->getBlockFreq(run.start->getParent()).getFrequency() : 1;
        size_t number = prof_flow_add_run(flow, static_cast<double>(frequency), run.flags);
        for (size_t marker : run.markers)
            for (auto [tally, times] : session.entries[marker])
                prof_flow_add_entries(flow, number, tally, times);
    }
    for (auto [from, to] : graph.edges)
        prof_flow_add_edge(flow, from, to);
}

} // namespace

Counters planCounters(Session &session, llvm::Function &function, Storage storage, bool mayInherit,
                      const llvm::BlockFrequencyInfo *frequencies)
{
    RunGraph graph(function);
    graph.runs.front().flags |=
        mayInherit ? unsigned{PROF_RUN_INHERITED} : entryFlags(graph.runs.front(), storage);
    std::unique_ptr<prof_flow, decltype(&prof_flow_destroy)> flow(prof_flow_create(),
                                                                  prof_flow_destroy);
    describe(session, graph, frequencies, flow.get());
    const prof_plan *plan = prof_flow_plan(flow.get());

    prof_unit_block block =
        prof_unit_add_block(session.unit.get(), plan, storage.form, function.hasComdat());
    Counters counters = {block.symbol, {}, {}};
    if (plan->inherits)
        counters.inherited = block.entries;
    for (size_t index = 0; index < plan->counter_count; index++) {
        const Run &run = graph.runs[plan->runs[index]];
        counters.all.push_back(
            {run.start, run.amount, index * sizeof(uint64_t), plan->runs[index] == 0});
    }
    return counters;
}

} // namespace profpass
