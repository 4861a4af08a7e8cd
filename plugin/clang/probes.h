// The sites of abi/tables.h. LLVM lays out entry and exit probes itself, after the prologue and
// the epilogue are known; an anchor ties them to the function's record.
#ifndef PROF_PLUGIN_CLANG_PROBES_H
#define PROF_PLUGIN_CLANG_PROBES_H

#include "clang/placeholders.h"
#include "clang/session.h"

namespace profpass {

// Another tool's patch sites would be taken for ours, or would be where ours have to go.
bool hasForeignProbes(const llvm::Function &function);

// The address of a function's struct prof_function.
llvm::Constant *recordOf(const Session &session, llvm::Module &module, size_t function);

void addSite(const Session &session, Builder &builder, prof_site_kind kind, size_t function);

// `number` is the source function that this is, or is a variant or a part of. It gets probes only
// if running it is `entering` that function.
void addProbes(const Session &session, llvm::Function &function, size_t number, bool entering);

} // namespace profpass

#endif
