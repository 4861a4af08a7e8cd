// The events of abi/module.h: ordinary calls, made only while the runtime asks for them.
#ifndef PROF_PLUGIN_CLANG_EVENTS_H
#define PROF_PLUGIN_CLANG_EVENTS_H

#include "abi/module.h"
#include "clang/placeholders.h"
#include "clang/session.h"
#include "clang/signatures.h"

namespace profpass {

// These add placeholders for the source function `number`.
void addEntryAndExitEvents(Session &session, llvm::Function &function, size_t number,
                           const Signature &signature);
void addResumeEvents(llvm::Function &function, size_t number);

void lowerEvents(const Session &session, llvm::Function &function);

// Splits the block at `position`, and returns where code runs only if events are wanted.
llvm::Instruction *ifEventsWanted(llvm::Instruction *position);

// The arguments start with the subject.
void callEvent(Builder &builder, prof_event event, llvm::ArrayRef<llvm::Value *> arguments);

// The module's one copy of a string.
llvm::Constant *stringConstant(llvm::Module &module, llvm::StringRef text);

} // namespace profpass

#endif
