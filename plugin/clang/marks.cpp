#include "clang/marks.h"

#include "abi/marks.h"
#include "common/host.h"
#include "clang/markers.h"
#include "clang/pins.h"
#include "clang/positions.h"
#include "clang/probes.h"
#include "clang/source.h"
#include "clang/target.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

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
    bool isScope = text.consume_front(PROF_SCOPE_PREFIX);
    if (!isScope && !text.consume_front(PROF_MARK_PREFIX))
        return std::nullopt;
    auto [escaped, digits] = text.rsplit(' ');
    MarkUse use = {call, escaped.str(), 0, locationOf(*call), isScope};
    // LLVM doubles the dollar signs in assembly.
    for (size_t at = 0; (at = use.name.find("$$", at)) != std::string::npos; at++)
        use.name.erase(at, 1);
    return digits.getAsInteger(10, use.serial) ? std::nullopt : std::optional(use);
}

bool leavesScope(llvm::Instruction &instruction)
{
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    return callee && callee->hasLocalLinkage() && callee->getName().contains(PROF_SCOPE_CLEANUP);
}

bool mayRecurse(llvm::Function &function)
{
    llvm::SmallPtrSet<llvm::Function *, 16> reached;
    llvm::SmallVector<llvm::Function *> pending = {&function};
    while (!pending.empty() && !reached.contains(&function)) {
        for (llvm::Instruction &instruction : llvm::instructions(*pending.pop_back_val())) {
            auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
            if (callee && reached.insert(callee).second)
                pending.push_back(callee);
        }
    }
    return reached.contains(&function);
}

// Instruments one function. Its own number stands for the scope outside all others.
class Marking {
public:
    Marking(Session &session, llvm::Function &function, size_t owner, bool repeated)
        : session(session), function(function), owner(owner), repeated(repeated),
          builder(&function.getEntryBlock().front())
    {
        if (isCoroutine(function))
            lastMark = builder.CreateAlloca(builder.getInt64Ty());
    }

    void instrument()
    {
        for (llvm::Instruction *position : findResumptions(function))
            resumptions.insert(position);
        for (llvm::Instruction *position : findAwakenings(function))
            awakenings.insert(position);
        for (auto [instruction, scope] : findScopes())
            instrument(*instruction, scope);

        builder.SetInsertPoint(startOfBody(function));
        createPlaceholder(builder, Kind::OpenMarks, owner);
        if (lastMark) {
            builder.CreateStore(builder.getInt64(0), lastMark);
            return;
        }
        for (llvm::Instruction *exit : findExits(function)) {
            builder.SetInsertPoint(exit);
            createPlaceholder(builder, Kind::CloseMarks, owner);
        }
    }

private:
    // The scope that is open before each instruction. Clang lets no jump enter a scope, so any one
    // path tells. This also makes the marks' records.
    std::vector<std::pair<llvm::Instruction *, size_t>> findScopes()
    {
        std::vector<std::pair<llvm::Instruction *, size_t>> scopes;
        llvm::SmallPtrSet<llvm::BasicBlock *, 16> reached;
        std::vector<std::pair<llvm::BasicBlock *, size_t>> pending = {{&function.front(), owner}};
        while (!pending.empty()) {
            auto [block, scope] = pending.back();
            pending.pop_back();
            for (llvm::Instruction &instruction : *block) {
                scopes.emplace_back(&instruction, scope);
                scope = scopeAfter(instruction, scope);
            }
            for (llvm::BasicBlock *successor : llvm::successors(block))
                if (reached.insert(successor).second)
                    pending.emplace_back(successor, scope);
        }
        return scopes;
    }

    size_t scopeAfter(llvm::Instruction &instruction, size_t scope)
    {
        if (leavesScope(instruction))
            return outside(scope);
        std::optional<MarkUse> use = asMark(instruction);
        return use && use->isScope ? addRecord(*use, scope) : scope;
    }

    size_t outside(size_t scope) const
    {
        return scope == owner ? owner : enclosing.at(scope);
    }

    size_t addRecord(const MarkUse &use, size_t scope)
    {
        SourceLine where = findLine(session, use.location);
        prof_names names = {use.name.c_str(), use.name.c_str(), where.file.c_str()};
        uint32_t flags = PROF_FUNCTION_MARK | (use.isScope ? PROF_FUNCTION_SCOPE : 0);
        prof_source_function record = {names, where.line, flags, scope, repeated};
        size_t mark = prof_unit_function(session.unit.get(), &record);
        enclosing[mark] = scope;
        return mark;
    }

    void instrument(llvm::Instruction &instruction, size_t scope)
    {
        builder.SetInsertPoint(&instruction);
        if (awakenings.contains(&instruction)) {
            createPlaceholder(builder, Kind::OpenMarks, owner);
            createPlaceholder(builder, Kind::SetMark, owner,
                              {builder.CreateLoad(builder.getInt64Ty(), lastMark)});
            setScope(scope);
        }
        if (resumptions.contains(&instruction)) {
            setScope(scope);
            createPlaceholder(builder, Kind::Resume, scope);
        }
        if (std::optional<MarkUse> use = asMark(instruction))
            pass(*use, addRecord(*use, scope));
        else if (leavesScope(instruction) && scope != owner)
            leave(instruction, scope);
    }

    // The statement stays, since no access to memory moves across volatile assembly.
    void pass(const MarkUse &use, size_t mark)
    {
        pinVariables(*use.statement);
        builder.SetInsertPoint(use.statement->getNextNode());
        builder.SetCurrentDebugLocation(use.statement->getDebugLoc());
        if (use.isScope) {
            setScope(mark);
            addMarker(session, builder, prof_tally_of(PROF_TALLY_FUNCTION, mark));
            createPlaceholder(builder, Kind::Enter, session.probed.number({mark, "v"}));
            return;
        }
        if (lastMark)
            builder.CreateStore(addressOf(mark), lastMark);
        createPlaceholder(builder, Kind::SetMark, owner, {addressOf(mark)});
        addMarker(session, builder, prof_tally_of(PROF_TALLY_FUNCTION, mark));
        createPlaceholder(builder, Kind::Mark, mark);
    }

    void leave(llvm::Instruction &cleanup, size_t scope)
    {
        auto *type = llvm::FunctionType::get(builder.getVoidTy(), false);
        llvm::CallInst *barrier = builder.CreateCall(llvm::InlineAsm::get(type, "", "", true));
        barrier->setDoesNotThrow();
        pinVariables(*barrier);
        builder.SetInsertPoint(barrier->getNextNode());
        createPlaceholder(builder, Kind::Leave, session.probed.number({scope, "v"}),
                          {builder.getInt64(0)});
        setScope(outside(scope));
        cleanup.eraseFromParent();
    }

    void setScope(size_t scope)
    {
        createPlaceholder(builder, Kind::SetScope, owner,
                          {scope == owner ? builder.getInt64(0) : addressOf(scope)});
    }

    llvm::Value *addressOf(size_t mark)
    {
        return builder.CreatePtrToInt(recordOf(session, *function.getParent(), mark),
                                      builder.getInt64Ty());
    }

    Session &session;
    llvm::Function &function;
    size_t owner;
    bool repeated;
    Builder builder;
    llvm::AllocaInst *lastMark = nullptr; // a coroutine's record does not outlast a suspension
    std::map<size_t, size_t> enclosing;
    llvm::SmallPtrSet<llvm::Instruction *, 8> resumptions, awakenings;
};

// The records in a machine function's frame: one for each source function, whose copies never nest.
class Records {
public:
    explicit Records(llvm::Function &function) : function(function)
    {
    }

    llvm::Value *addressOf(Builder &builder, size_t owner)
    {
        llvm::AllocaInst *&record = records[owner];
        if (!record)
            record = allocate();
        return builder.CreatePtrToInt(record, builder.getInt64Ty());
    }

private:
    llvm::AllocaInst *allocate()
    {
        Builder builder(&function.getEntryBlock().front());
        llvm::Value *words = builder.getInt64(sizeof(prof_marks) / sizeof(uint64_t));
        // AddressSanitizer moves variables off the stack, unless their size is unknown.
        if (function.hasFnAttribute(llvm::Attribute::SanitizeAddress)) {
            builder.SetInsertPoint(startOfBody(function));
            words = createAssembly(builder, "", "=r,0", builder.getInt64Ty(), {words});
        }
        return builder.CreateAlloca(builder.getInt64Ty(), words);
    }

    llvm::Function &function;
    std::map<size_t, llvm::AllocaInst *> records;
};

void lowerRecordAccess(const Placeholder &placeholder, Records &records)
{
    Builder builder(placeholder.call);
    llvm::Value *record = records.addressOf(builder, placeholder.number);
    auto set = [&](size_t field, llvm::Value *value) {
        createOperation(builder, PROF_SET_MARKS, {record, value}, "", field);
    };
    if (placeholder.kind == Kind::OpenMarks)
        createOperation(builder, PROF_OPEN_MARKS, {record, target::frameAddress(builder)});
    else if (placeholder.kind == Kind::SetMark)
        set(offsetof(prof_marks, mark), placeholder.call->getArgOperand(0));
    else if (placeholder.kind == Kind::SetScope)
        set(offsetof(prof_marks, scope), placeholder.call->getArgOperand(0));
    else
        set(offsetof(prof_marks, seal), builder.getInt64(0));
    placeholder.call->eraseFromParent();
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

void addMarks(Session &session, llvm::Function &function, size_t owner, bool repeated)
{
    session.hasMarks = true;
    // Inlined into itself, it would share its record with its caller.
    if (!function.hasFnAttribute(llvm::Attribute::AlwaysInline) && mayRecurse(function))
        function.addFnAttr(llvm::Attribute::NoInline);
    Marking(session, function, owner, repeated).instrument();
}

bool pruneMarks(llvm::Function &function)
{
    bool changed = false;
    for (const Placeholder &placeholder : findPlaceholders(function))
        if (placeholder.kind == Kind::Pin)
            changed |= removePinOfConstant(*placeholder.call);
    return changed;
}

void lowerMarks(const Session &session, llvm::Function &function)
{
    Records records(function);
    for (const Placeholder &placeholder : findPlaceholders(function)) {
        Builder builder(placeholder.call);
        switch (placeholder.kind) {
        case Kind::Mark:
            addSite(session, builder, PROF_SITE_MARK, placeholder.number);
            break;
        case Kind::Pin:
            lowerPin(*placeholder.call);
            break;
        case Kind::OpenMarks:
        case Kind::SetMark:
        case Kind::SetScope:
        case Kind::CloseMarks:
            lowerRecordAccess(placeholder, records);
            break;
        default:
            break;
        }
    }
}

} // namespace profpass
