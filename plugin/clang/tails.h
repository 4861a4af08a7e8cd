#ifndef PROF_PLUGIN_CLANG_TAILS_H
#define PROF_PLUGIN_CLANG_TAILS_H

namespace llvm {
class Function;
}

namespace profpass {

// Where only placeholders stand between a call and the return, makes it a tail call again: the
// region word is restored before it, and the exit events are dropped. Returns whether it did.
bool restoreTailCalls(llvm::Function &function);

} // namespace profpass

#endif
