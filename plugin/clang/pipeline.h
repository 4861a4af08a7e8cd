// Where in the optimiser's pipeline the plugin's work is done.
#ifndef PROF_PLUGIN_CLANG_PIPELINE_H
#define PROF_PLUGIN_CLANG_PIPELINE_H

#include "clang/session.h"

namespace llvm {
class PassBuilder;
}

namespace profpass {

// The session that passes registered from now on work in, or null. LLVM's interface for pass
// plugins has no room for an argument.
void setCurrentSession(Session *session);

void registerPasses(llvm::PassBuilder &builder);

} // namespace profpass

#endif
