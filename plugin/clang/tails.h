#ifndef PROF_PLUGIN_CLANG_TAILS_H
#define PROF_PLUGIN_CLANG_TAILS_H

#include "clang/session.h"

#include <llvm/IR/Function.h>

namespace profpass {

// Where only placeholders stand between a call and the return, makes it a tail call again: the
// exit events are dropped, and marks are closed first. See PROF_HELD_CALL_LIMIT for when a call
// that marks hold stays as it is. Returns whether it changed anything.
bool restoreTailCalls(const Session &session, llvm::Function &function);

} // namespace profpass

#endif
