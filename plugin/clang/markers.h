// A marker is the placeholder that says that functions were called, and from where.
#ifndef PROF_PLUGIN_CLANG_MARKERS_H
#define PROF_PLUGIN_CLANG_MARKERS_H

#include "clang/placeholders.h"
#include "clang/session.h"

namespace profpass {

// Leaves no entry that adds nothing.
void addTo(Entries &entries, prof_tally tally, int32_t times);

void addMarker(Session &session, Builder &builder, prof_tally tally);

// Stops the optimiser from dropping or combining calls of a function declared const or pure.
void keepEveryCall(llvm::Function &function);

// Whether the instructions after this one may fail to run, or run at a time that can be observed.
bool endsRun(llvm::Instruction &instruction);

// Leaves one marker in each run, so that inlined code is about as small as it would be without.
// Returns whether anything changed.
bool mergeMarkers(Session &session, llvm::Function &function);

} // namespace profpass

#endif
