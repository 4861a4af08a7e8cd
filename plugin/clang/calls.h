// Puts a marker before each direct call that the source makes.
#ifndef PROF_PLUGIN_CLANG_CALLS_H
#define PROF_PLUGIN_CLANG_CALLS_H

#include "clang/session.h"
#include "clang/source.h"

#include <llvm/ADT/MapVector.h>

namespace profpass {

struct Subject {
    size_t number; // of the source function that it is, or belongs to
    Role role;
};

using Subjects = llvm::MapVector<llvm::Function *, Subject>;

void markCalls(Session &session, llvm::Module &module, const Subjects &subjects);

} // namespace profpass

#endif
