#include "clang/markers.h"

#include "clang/compat.h"
#include "clang/positions.h"

#include <llvm/IR/IntrinsicInst.h>

namespace profpass {
namespace {

// Keeps the factors that the planner derives from these far from overflow.
constexpr int64_t factorLimit = 1 << 16;

// Adds the placeholder's entries to the sum, unless it is of no constant and modest size.
bool addEntries(const Session &session, const Placeholder &placeholder, Entries &sum)
{
    int64_t times = 1;
    if (placeholder.kind == Kind::Total) {
        auto *constant = llvm::dyn_cast<llvm::ConstantInt>(placeholder.call->getArgOperand(0));
        if (!constant || constant->getZExtValue() > uint64_t{factorLimit})
            return false;
        times = constant->getSExtValue();
    }
    const Entries &entries = session.entries[placeholder.number];
    for (auto [tally, factor] : entries) {
        auto known = sum.find(tally);
        if (std::abs(times * factor + (known == sum.end() ? 0 : known->second)) > factorLimit)
            return false;
    }
    for (auto [tally, factor] : entries)
        addTo(sum, tally, static_cast<int32_t>(times * factor));
    return true;
}

bool mergeRun(Session &session, llvm::ArrayRef<Placeholder> run)
{
    if (run.empty() || (run.size() == 1 && run.front().kind == Kind::Marker))
        return false;
    Entries sum;
    llvm::SmallVector<llvm::CallInst *> merged;
    for (const Placeholder &placeholder : run)
        if (addEntries(session, placeholder, sum))
            merged.push_back(placeholder.call);
    if (merged.empty())
        return false;
    Builder builder(merged.front());
    if (!sum.empty())
        createPlaceholder(builder, Kind::Marker, session.entries.number(sum));
    for (llvm::CallInst *call : merged)
        call->eraseFromParent();
    return true;
}

} // namespace

void addTo(Entries &entries, prof_tally tally, int32_t times)
{
    if ((entries[tally] += times) == 0)
        entries.erase(tally);
}

void addMarker(Session &session, Builder &builder, prof_tally tally)
{
    createPlaceholder(builder, Kind::Marker, session.entries.number({{tally, 1}}));
}

void keepEveryCall(llvm::Function &function)
{
    for (llvm::User *user : function.users()) {
        auto *call = llvm::dyn_cast<llvm::CallBase>(user);
        if (call && call->getCalledFunction() == &function && call->onlyReadsMemory())
            compat::allowHiddenEffects(*call);
    }
    if (function.onlyReadsMemory())
        compat::allowHiddenEffects(function);
}

bool endsRun(llvm::Instruction &instruction)
{
    if (instruction.isVolatile() || isRealCall(instruction))
        return true;
    auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call)
        return false;
    // An event may trigger a snapshot, or end the program.
    if (auto placeholder = asPlaceholder(instruction))
        return placeholder->kind == Kind::Enter || placeholder->kind == Kind::Leave ||
               placeholder->kind == Kind::Mark;
    return call->mayHaveSideEffects() && !call->willReturn();
}

bool mergeMarkers(Session &session, llvm::Function &function)
{
    bool changed = false;
    llvm::SmallVector<Placeholder> run;
    for (llvm::BasicBlock &block : function) {
        for (llvm::Instruction &instruction : block) {
            auto placeholder = asPlaceholder(instruction);
            if (placeholder && placeholder->counts()) {
                run.push_back(*placeholder);
            } else if (instruction.isTerminator() || endsRun(instruction)) {
                changed |= mergeRun(session, run);
                run.clear();
            }
        }
    }
    return changed;
}

} // namespace profpass
