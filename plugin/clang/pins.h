// Keeps arithmetic on its own side of a mark. A pin passes a value through a call that cannot move,
// so what computes the value comes before it and what uses the value comes after.
#ifndef PROF_PLUGIN_CLANG_PINS_H
#define PROF_PLUGIN_CLANG_PINS_H

#include <llvm/IR/Instructions.h>

namespace profpass {

// Pins, on both sides of the statement, the numbers in local variables that are read later.
void pinVariables(llvm::Instruction &statement);

// Returns whether it removed the pin.
bool removePinOfConstant(llvm::CallInst &pin);

void lowerPin(llvm::CallInst &pin);

} // namespace profpass

#endif
