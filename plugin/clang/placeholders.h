// Placeholders carry the instrumentation through the optimiser, and become machine code at its end.
//
// Each is a call that costs the inliner nothing and touches no memory that the program can see. Its
// kind and number are in the callee's name, so that the optimiser can neither merge different ones
// nor turn the number into a variable.
#ifndef PROF_PLUGIN_CLANG_PLACEHOLDERS_H
#define PROF_PLUGIN_CLANG_PLACEHOLDERS_H

#include "common/snippets.h"

#include <llvm/IR/IRBuilder.h>

#include <optional>
#include <vector>

namespace profpass {

using Builder = llvm::IRBuilder<>;

enum class Kind : char {
    // The number is that of a set of Entries.
    Marker = 'c', // (): the entries happen once
    Total = 't',  // (times): they happen so many times

    // The number is that of a function or a mark; for Enter and Leave, that of a Probed.
    Enter = 'e',  // (values...): PROF_EVENT_ENTER
    Leave = 'l',  // (result): PROF_EVENT_LEAVE
    Resume = 'r', // (): PROF_EVENT_RESUME
    Mark = 'm',   // (): the mark's site and PROF_EVENT_MARK

    // The struct prof_marks of the function with that number.
    OpenMarks = 'o',  // ()
    SetMark = 'k',    // (mark)
    SetScope = 's',   // (scope)
    CloseMarks = 'x', // ()

    // The number is that of a type's name.
    Type = 'y',     // (block): PROF_EVENT_TYPE
    WeakType = 'w', // (block): the same, unless that would prevent a tail call

    // These have no number.
    Free = 'f',       // (block): PROF_EVENT_FREE
    Request = 'q',    // (block): PROF_EVENT_REQUEST
    Allocation = 'a', // (block, size): PROF_EVENT_ALLOCATION

    Pin = 'p', // (value) -> value: see pins.h
};

struct Placeholder {
    llvm::CallInst *call;
    Kind kind;
    size_t number;

    bool counts() const
    {
        return kind == Kind::Marker || kind == Kind::Total;
    }
};

llvm::CallInst *createPlaceholder(Builder &builder, Kind kind, size_t number,
                                  llvm::ArrayRef<llvm::Value *> arguments = {});
std::optional<Placeholder> asPlaceholder(llvm::Instruction &instruction);
std::vector<Placeholder> findPlaceholders(llvm::Function &function);

// Call once no placeholder is left.
void removePlaceholderDeclarations(llvm::Module &module);

// Has the inliner ignore the call.
void makeCheap(llvm::CallInst &call);

// Adds a piece of assembly that is as cheap to the optimiser as a placeholder. It may change
// the flags. The constraints are LLVM's, and `result` may be null.
llvm::CallInst *createAssembly(Builder &builder, const llvm::Twine &text,
                               llvm::StringRef constraints = "", llvm::Type *result = nullptr,
                               llvm::ArrayRef<llvm::Value *> arguments = {});

// Adds a snippet, and returns its result if it has one.
llvm::Value *createOperation(Builder &builder, prof_operation operation,
                             llvm::ArrayRef<llvm::Value *> inputs = {},
                             const std::string &symbol = "", size_t offset = 0);

// Data of the unit's assembly, as an array of bytes.
llvm::GlobalVariable *declareHidden(llvm::Module &module, llvm::StringRef symbol, size_t size);

} // namespace profpass

#endif
