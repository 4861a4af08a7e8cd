// What the plugin must know of LLVM's back end. arch/PROCESSOR/clang.cpp defines it.
#ifndef PROF_PLUGIN_CLANG_TARGET_H
#define PROF_PLUGIN_CLANG_TARGET_H

#include <string>

namespace clang {
class CompilerInstance;
}

namespace llvm {
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace profpass::target {

// Returns why code for this target and these options cannot be instrumented, or nothing.
std::string findObstacle(const clang::CompilerInstance &compiler);

// Lets text in the syntax of common/snippets.h stand in the module's own assembly.
std::string embed(const clang::CompilerInstance &compiler, const std::string &text);

// The constraint that lets assembly change the flags.
extern const char *const flagsClobber;

// The constraint of an output that holds a float or a double, or null if no register does.
const char *floatConstraint(const llvm::Function &function);

// Adds code that gives DWARF's canonical frame address, as an integer.
llvm::Value *frameAddress(llvm::IRBuilderBase &builder);

// Whether the registers that a probe may change are free at the function's entry and exits.
bool leavesProbeRegisters(const llvm::Function &function);

} // namespace profpass::target

#endif
