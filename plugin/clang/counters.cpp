#include "clang/counters.h"

#include "abi/module.h"
#include "clang/addresses.h"
#include "clang/placeholders.h"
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

// Jumps to a call of the attach symbol on a condition. That code lies after the rest of the
// section, so that the usual path takes no branch.
std::string attachIf(const Session &session, llvm::Function &function, const std::string &condition,
                     const std::string &afterwards = "")
{
    std::string call = "call " PROF_ATTACH_SYMBOL "\n";
    // The attribute does not follow the code into a function that inlines it later.
    if (session.merged)
        call = "leaq -128(%rsp),%rsp\n" + call + "leaq 128(%rsp),%rsp\n";
    else
        function.addFnAttr(llvm::Attribute::NoRedZone);
    return "j" + condition + " .Lprof_attach${:uid}\n.subsection 1\n.Lprof_attach${:uid}:\n" +
           call + afterwards + "jmp .Lprof_attached${:uid}\n.subsection 0\n.Lprof_attached${:uid}:";
}

// `operand` may refer to `base` as $0.
void update(Builder &builder, const Counter &counter, const std::string &operand,
            llvm::Value *base = nullptr, const std::string &prefix = "")
{
    llvm::SmallVector<llvm::Value *, 2> arguments;
    if (base)
        arguments.push_back(base);
    std::string operation = "incq ";
    if (counter.amount) {
        operation = "addq $" + std::to_string(arguments.size()) + ",";
        arguments.push_back(counter.amount);
    }
    const char *constraints[] = {"", "r", "r,r"};
    moveTo(builder, counter.position);
    createAssembly(builder, prefix + operation + operand, constraints[arguments.size()], nullptr,
                   arguments);
}

void countDirectly(const Session &session, llvm::Function &function, const Counters &counters,
                   bool attaches)
{
    Builder builder(function.getContext());
    for (const Counter &counter : counters.all) {
        std::string operand = "%fs:" + counters.symbol + "@tpoff+" + std::to_string(counter.offset);
        if (!attaches || !counter.atEntry) {
            update(builder, counter, operand);
            continue;
        }
        builder.SetInsertPoint(&function.getEntryBlock().front());
        builder.SetCurrentDebugLocation({});
        createAssembly(builder, "subq $$1," + operand + "\n" + attachIf(session, function, "c"));
    }
}

void countShared(llvm::Function &function, const Counters &counters)
{
    Builder builder(function.getContext());
    for (const Counter &counter : counters.all)
        update(builder, counter, counters.symbol + "+" + std::to_string(counter.offset) + "(%rip)",
               nullptr, "lock ");
}

void countDisplaced(const Session &session, llvm::Function &function, const Counters &counters,
                    bool attaches, const llvm::LoopInfo *loops, Invalidator switchesThreads)
{
    Builder builder(function.getContext());
    llvm::Instruction *entry = &function.getEntryBlock().front();
    const std::string loadSlot =
        "movq " + moduleField(offsetof(prof_module, counter_slot)) + ",$1\n";
    auto computeAddress = [&](llvm::Instruction *position) {
        std::string text = loadSlot + "leaq " + counters.symbol + "(%rip),$0\n";
        if (attaches && position == entry)
            text += "cmpq $$0,%fs:($1)\n" + attachIf(session, function, "e", loadSlot) + "\n";
        moveTo(builder, position);
        auto *pair = llvm::StructType::get(builder.getInt64Ty(), builder.getInt64Ty());
        return builder.CreateExtractValue(
            createAssembly(builder, text + "addq %fs:($1),$0", "=r,=r", pair), 0);
    };

    std::vector<llvm::Instruction *> positions;
    for (const Counter &counter : counters.all)
        positions.push_back(counter.position);
    if (attaches)
        positions.push_back(entry);
    auto addresses = provideAddresses(function, positions, loops, switchesThreads, computeAddress);
    for (const Counter &counter : counters.all)
        update(builder, counter, std::to_string(counter.offset) + "($0)",
               addresses[counter.position]);
}

} // namespace

void lowerMarkers(Session &session, llvm::Function &function, const Threading &threading,
                  llvm::FunctionAnalysisManager &analyses)
{
    Storage storage = threading.storageOf(function);
    std::vector<Placeholder> markers = findPlaceholders(function);
    llvm::erase_if(markers, [](const Placeholder &placeholder) { return !placeholder.counts(); });
    bool branches = llvm::any_of(markers, [](const Placeholder &marker) {
        return !marker.call->getParent()->isEntryBlock();
    });

    Counters counters = planCounters(
        session, function, storage,
        branches ? &analyses.getResult<llvm::BlockFrequencyAnalysis>(function) : nullptr);
    if (storage.form == PROF_COUNTERS_DIRECT)
        countDirectly(session, function, counters, storage.attaches);
    else if (storage.form == PROF_COUNTERS_SHARED)
        countShared(function, counters);
    else
        countDisplaced(session, function, counters, storage.attaches,
                       branches ? &analyses.getResult<llvm::LoopAnalysis>(function) : nullptr,
                       [&](llvm::Instruction &call) { return threading.maySwitchThreads(call); });
    for (const Placeholder &marker : markers)
        marker.call->eraseFromParent();
}

} // namespace profpass
