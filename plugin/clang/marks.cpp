#include "clang/marks.h"

#include "common/host.h"
#include "clang/markers.h"
#include "clang/pins.h"
#include "clang/positions.h"
#include "clang/probes.h"
#include "clang/source.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace profpass {
namespace {

uint64_t locationOf(const llvm::CallInst &statement)
{
    const llvm::MDNode *node = statement.getMetadata("srcloc");
    return node ? llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue()
                : 0;
}

std::optional<MarkUse> asMark(llvm::Instruction &instruction)
{
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (!call || !call->isInlineAsm())
        return std::nullopt;
    llvm::StringRef text = llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString();
    if (!text.consume_front(PROF_MARK_PREFIX))
        return std::nullopt;
    auto [escaped, digits] = text.rsplit(' ');
    MarkUse use = {call, escaped.str(), 0, locationOf(*call)};
    // LLVM doubles the dollar signs in assembly.
    for (size_t at = 0; (at = use.name.find("$$", at)) != std::string::npos; at++)
        use.name.erase(at, 1);
    return digits.getAsInteger(10, use.serial) ? std::nullopt : std::optional(use);
}

size_t addMarkRecord(Session &session, const MarkUse &use, size_t owner, bool repeated)
{
    SourceLine where = findLine(session, use.location);
    prof_names names = {use.name.c_str(), use.name.c_str(), where.file.c_str()};
    prof_source_function record = {names, where.line, PROF_FUNCTION_MARK, owner, repeated};
    return prof_unit_function(session.unit.get(), &record);
}

// The variable that holds a function's current mark, and the code that publishes it.
class Region {
public:
    explicit Region(llvm::Function &function)
        : function(function), builder(&function.getEntryBlock().front()),
          current(builder.CreateAlloca(builder.getInt64Ty())),
          // So that it still holds the last mark after a longjmp.
          isVolatile(function.callsFunctionThatReturnsTwice())
    {
    }

    void keepAcrossCalls()
    {
        std::vector<llvm::CallBase *> calls;
        for (llvm::Instruction &instruction : llvm::instructions(function))
            if (isRealCall(instruction))
                calls.push_back(llvm::cast<llvm::CallBase>(&instruction));
        for (llvm::CallBase *call : calls)
            if (!call->isMustTailCall() && !call->doesNotReturn())
                publish(Kind::RenewRegion, continuationOf(*call));
        for (llvm::Instruction *position : findResumptions(function))
            publish(Kind::SetRegion, position);

        llvm::Instruction *start = startOfBody(function);
        builder.SetInsertPoint(start);
        llvm::Value *saved = createPlaceholder(builder, Kind::GetRegion, 0);
        enter(builder.getInt64(0), start);
        for (llvm::Instruction *exit : findExits(function)) {
            builder.SetInsertPoint(exit);
            createPlaceholder(builder, Kind::RestoreRegion, 0, {saved});
        }
    }

    // A coroutine's variables may be gone after any call, so it reads this one only on waking.
    void keepAcrossSuspensions()
    {
        for (llvm::Instruction *position : findAwakenings(function))
            publish(Kind::SetRegion, position);
        enter(builder.getInt64(0), startOfBody(function));
    }

    void enter(llvm::Value *mark, llvm::Instruction *position)
    {
        builder.SetInsertPoint(position);
        builder.CreateStore(mark, current, isVolatile);
        createPlaceholder(builder, Kind::SetRegion, 0, {mark});
    }

private:
    void publish(Kind kind, llvm::Instruction *position)
    {
        builder.SetInsertPoint(position);
        createPlaceholder(builder, kind, 0,
                          {builder.CreateLoad(builder.getInt64Ty(), current, isVolatile)});
    }

    llvm::Function &function;
    Builder builder;
    llvm::AllocaInst *current;
    bool isVolatile;
};

bool storesRegion(Kind kind)
{
    return kind == Kind::SetRegion || kind == Kind::RenewRegion || kind == Kind::RestoreRegion;
}

// Whether some path leads here from a real call without passing a store to the region word.
bool followsCall(llvm::Instruction &renewal)
{
    llvm::SmallPtrSet<llvm::BasicBlock *, 8> visited;
    llvm::SmallVector<std::pair<llvm::BasicBlock *, llvm::Instruction *>> pending = {
        {renewal.getParent(), renewal.getPrevNode()}};
    while (!pending.empty()) {
        auto [block, instruction] = pending.pop_back_val();
        for (; instruction; instruction = instruction->getPrevNode()) {
            if (isRealCall(*instruction))
                return true;
            auto placeholder = asPlaceholder(*instruction);
            if (placeholder && storesRegion(placeholder->kind))
                break;
        }
        for (llvm::BasicBlock *predecessor : llvm::predecessors(block))
            if (!instruction && visited.insert(predecessor).second)
                pending.emplace_back(predecessor, predecessor->getTerminator());
    }
    return false;
}

} // namespace

std::vector<MarkUse> findMarks(llvm::Function &function)
{
    std::vector<MarkUse> marks;
    for (llvm::Instruction &instruction : llvm::instructions(function))
        if (auto mark = asMark(instruction))
            marks.push_back(std::move(*mark));
    return marks;
}

void checkMarkNames(const Session &session, llvm::Module &module)
{
    std::map<unsigned, MarkUse> inSourceOrder;
    for (llvm::Function &function : module)
        for (const MarkUse &use : findMarks(function))
            inSourceOrder.try_emplace(use.serial, use);

    std::map<std::pair<std::string, std::string>, unsigned> firstLines;
    for (const auto &[serial, use] : inSourceOrder) {
        SourceLine where = findLine(session, use.location);
        auto [first, added] = firstLines.try_emplace({where.file, use.name}, where.line);
        if (!added)
            reportError(session.compiler,
                        "mark '" + use.name + "' is used twice in this file, first on line " +
                            std::to_string(first->second),
                        use.location);
    }
}

void addMarks(Session &session, llvm::Function &function, llvm::ArrayRef<MarkUse> marks,
              size_t owner, bool repeated)
{
    session.hasMarks = true;
    // Each statement stays, since no access to memory moves across volatile assembly.
    for (const MarkUse &use : marks)
        pinVariables(*use.statement);

    Region region(function);
    if (isCoroutine(function))
        region.keepAcrossSuspensions();
    else
        region.keepAcrossCalls();

    for (const MarkUse &use : marks) {
        size_t mark = addMarkRecord(session, use, owner, repeated);
        Builder builder(use.statement->getNextNode());
        builder.SetCurrentDebugLocation(use.statement->getDebugLoc());
        llvm::Constant *record = recordOf(session, *function.getParent(), mark);
        region.enter(builder.CreatePtrToInt(record, builder.getInt64Ty()),
                     &*builder.GetInsertPoint());
        addMarker(session, builder, mark);
        createPlaceholder(builder, Kind::Mark, mark);
    }
}

bool pruneMarks(llvm::Function &function)
{
    bool changed = false;
    for (const Placeholder &placeholder : findPlaceholders(function)) {
        if (placeholder.kind == Kind::Pin) {
            changed |= removePinOfConstant(*placeholder.call);
        } else if (placeholder.kind == Kind::RenewRegion && !followsCall(*placeholder.call)) {
            placeholder.call->eraseFromParent();
            changed = true;
        }
    }
    return changed;
}

void lowerMarks(const Session &session, llvm::Function &function)
{
    for (auto [call, kind, number] : findPlaceholders(function)) {
        Builder builder(call);
        if (kind == Kind::Mark) {
            addSite(session, builder, PROF_SITE_MARK, number);
        } else if (kind == Kind::Pin) {
            lowerPin(*call);
        } else if (kind == Kind::GetRegion) {
            call->replaceAllUsesWith(createOperation(builder, PROF_GET_REGION));
            call->eraseFromParent();
        } else if (storesRegion(kind)) {
            createOperation(builder, PROF_SET_REGION, {call->getArgOperand(0)});
            call->eraseFromParent();
        }
    }
}

} // namespace profpass
