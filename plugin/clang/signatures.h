// Which of a function's arguments in the IR are the values of its source, and how to show them.
#ifndef PROF_PLUGIN_CLANG_SIGNATURES_H
#define PROF_PLUGIN_CLANG_SIGNATURES_H

#include "clang/session.h"

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace profpass {

struct Signature {
    // As in abi/module.h: the result, then each value.
    std::string letters = "v";
    // Null where the letter is '?'.
    std::vector<llvm::Value *> values = {};
};

Signature findSignature(const Session &session, llvm::Function &function);

} // namespace profpass

#endif
