#ifndef PROF_PLUGIN_CLANG_GENERATOR_H
#define PROF_PLUGIN_CLANG_GENERATOR_H

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace profpass {

// The compiler's own code generator, or null. It alone knows which declaration each function of
// the module came from: the names of lambdas and unnamed types depend on the order of mangling,
// and debug information may be off.
clang::CodeGenerator *findGenerator(clang::CompilerInstance &compiler);

} // namespace profpass

#endif
