#ifndef PROF_PLUGIN_CLANG_TABLES_H
#define PROF_PLUGIN_CLANG_TABLES_H

#include "clang/session.h"

namespace llvm {
class Module;
}

namespace profpass {

// Adds the unit's assembly to the module: records, counters and the stub. Call once, last.
void addTables(const Session &session, llvm::Module &module);

} // namespace profpass

#endif
