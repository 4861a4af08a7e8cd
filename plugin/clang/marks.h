// Marks and scopes. A function that has any keeps the record of abi/marks.h up to date.
#ifndef PROF_PLUGIN_CLANG_MARKS_H
#define PROF_PLUGIN_CLANG_MARKS_H

#include "clang/placeholders.h"
#include "clang/session.h"

namespace profpass {

// One use of MARK or MARK_SCOPE.
struct MarkUse {
    llvm::CallInst *statement;
    std::string name;
    unsigned serial;   // the same only for copies of one use
    uint64_t location; // as in source.h
    bool isScope;
};

std::vector<MarkUse> findMarks(llvm::Function &function);

// Reports each name that the module uses twice in one file.
void checkMarkNames(const Session &session, llvm::Module &module);

// Adds the placeholders for the marks of the function `owner`, and its Resume events.
void addMarks(Session &session, llvm::Function &function, size_t owner, bool repeated);

// Removes the placeholders that optimisation has made needless. Returns whether there were any.
bool pruneMarks(llvm::Function &function);

void lowerMarks(const Session &session, llvm::Function &function);

} // namespace profpass

#endif
