#include "clang/calls.h"

#include "clang/markers.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

namespace profpass {
namespace {

// As in struct prof_source_call.
struct CalledFunction {
    size_t number = PROF_NO_FUNCTION;
    std::string name = {};
};

// Empty if the call is in the file that holds the function, and after #line it need not be.
std::string findOtherFile(const llvm::DILocation *location, const llvm::Function &function)
{
    const llvm::DISubprogram *home = function.getSubprogram();
    if (!location || !home || location->getFile() == home->getFile())
        return {};
    llvm::SmallString<256> path;
    if (!llvm::sys::path::is_absolute(location->getFilename()))
        path = location->getDirectory();
    llvm::sys::path::append(path, location->getFilename());
    llvm::sys::path::remove_dots(path, true);
    return std::string(path);
}

// The function from whose body an OpenMP region was taken, or null.
llvm::Function *findEnclosing(llvm::Value &region)
{
    for (llvm::User *user : region.users()) {
        if (auto *instruction = llvm::dyn_cast<llvm::Instruction>(user))
            return instruction->getFunction();
        if (llvm::isa<llvm::ConstantExpr>(user))
            if (llvm::Function *found = findEnclosing(*user))
                return found;
    }
    return nullptr;
}

class CallMarker {
public:
    CallMarker(Session &session, const Subjects &subjects) : session(session), subjects(subjects)
    {
    }

    void mark(llvm::Function &function)
    {
        llvm::Function *owner = &function;
        while (owner && !subjects.count(owner) && owner->getName().contains("omp_") &&
               !findDeclaration(session, *owner))
            owner = findEnclosing(*owner);
        auto subject = subjects.find(owner);
        if (subject == subjects.end())
            return;
        for (llvm::Instruction &instruction : llvm::instructions(function))
            if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
                mark(*call, subject->second);
    }

private:
    void mark(llvm::CallBase &call, const Subject &caller)
    {
        auto *target =
            llvm::dyn_cast<llvm::GlobalValue>(call.getCalledOperand()->stripPointerCasts());
        if (!target || call.getIntrinsicID() || asPlaceholder(call))
            return;
        auto [known, added] = callees.try_emplace(target);
        if (added)
            known->second = identify(*target);
        const std::optional<CalledFunction> &callee = known->second;
        if (!callee || (caller.role == Role::Delegate && callee->number == caller.number))
            return;

        const llvm::DILocation *location = call.getDebugLoc().get();
        std::string file = findOtherFile(location, *call.getFunction());
        prof_source_call site = {caller.number, callee->number, callee->name.c_str(),
                                 file.empty() ? nullptr : file.c_str(),
                                 location ? location->getLine() : 0};
        Builder builder(&call);
        addMarker(session, builder, prof_unit_call_site(session.unit.get(), &site));
    }

    std::optional<CalledFunction> identify(llvm::GlobalValue &target) const
    {
        llvm::Value *body = &target;
        if (auto *alias = llvm::dyn_cast<llvm::GlobalAlias>(body);
            alias && !alias->isInterposable())
            body = alias->getAliasee()->stripPointerCasts();
        auto subject = subjects.find(llvm::dyn_cast<llvm::Function>(body));
        if (subject != subjects.end())
            return CalledFunction{subject->second.number};
        if (std::optional<std::string> name = findCountedCallee(session, target))
            return CalledFunction{PROF_NO_FUNCTION, *name};
        return std::nullopt;
    }

    Session &session;
    const Subjects &subjects;
    llvm::DenseMap<llvm::GlobalValue *, std::optional<CalledFunction>> callees;
};

} // namespace

void markCalls(Session &session, llvm::Module &module, const Subjects &subjects)
{
    CallMarker marker(session, subjects);
    for (llvm::Function &function : module)
        if (!function.isDeclaration())
            marker.mark(function);
}

} // namespace profpass
