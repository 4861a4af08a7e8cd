// What the source says about the functions of a module. Valid while the session has a generator.
#ifndef PROF_PLUGIN_CLANG_SOURCE_H
#define PROF_PLUGIN_CLANG_SOURCE_H

#include "clang/session.h"

#include <llvm/ADT/StringRef.h>

namespace clang {
class FunctionDecl;
}

namespace llvm {
class Function;
class GlobalValue;
} // namespace llvm

namespace profpass {

enum class Role {
    Body,      // holds the body of a source function
    Delegate,  // only leads to that body: a thunk, or a variant of a constructor or destructor
    Generated, // the compiler's own, such as a static initialiser or an OpenMP region
    Excluded,
};

struct SourceLine {
    std::string file;
    unsigned line = 0;
};

// All but the role is set only for a body or a delegate.
struct Origin {
    Role role = Role::Generated;
    std::string linkage = {};
    std::string qualified = {};
    SourceLine where = {};
    bool isStatic = false;
    bool repeated = false;
    // A member function that is neither static nor virtual.
    bool isPlainMethod = false;

    prof_names names() const
    {
        return {linkage.c_str(), qualified.c_str(), where.file.c_str()};
    }
};

Origin findOrigin(const Session &session, const llvm::Function &function);

// Null for a function that the compiler made up.
const clang::FunctionDecl *findDeclaration(const Session &session, const llvm::Function &function);

// Whether a function that is only declared here is the program's own, and so may be counted.
bool isDeclaredByProgram(const Session &session, const llvm::Function &function);

// The linkage name under which calls of a function without a record are counted, if they are.
std::optional<std::string> findCountedCallee(const Session &session,
                                             const llvm::GlobalValue &callee);

// A location is in the encoding of the IR's "srcloc" metadata, where 0 stands for none.
SourceLine findLine(const Session &session, uint64_t location);
void reportError(const clang::CompilerInstance &compiler, llvm::StringRef message,
                 uint64_t location = 0);

} // namespace profpass

#endif
