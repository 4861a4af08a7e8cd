// Clang offers plugins no direct way to its code generator, so this looks through the consumers
// that the compiler has put together.
#include "clang/generator.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>

#include <typeinfo>

namespace profpass {
namespace {

using ConsumerList = std::vector<std::unique_ptr<clang::ASTConsumer>>;

ConsumerList &consumersOf(clang::MultiplexConsumer &multiplexer);

// The member is not public, but an explicit instantiation may name any member.
template <ConsumerList clang::MultiplexConsumer::*member> struct ConsumerAccess {
    friend ConsumerList &consumersOf(clang::MultiplexConsumer &multiplexer)
    {
        return multiplexer.*member;
    }
};
template struct ConsumerAccess<&clang::MultiplexConsumer::Consumers>;

// BackendConsumer is declared in no installed header. ASTConsumer is its only base class.
clang::BackendConsumer *findBackend(clang::ASTConsumer &consumer)
{
    if (llvm::StringRef(typeid(consumer).name()) == "N5clang15BackendConsumerE")
        return reinterpret_cast<clang::BackendConsumer *>(&consumer);
    auto *multiplexer = dynamic_cast<clang::MultiplexConsumer *>(&consumer);
    if (!multiplexer)
        return nullptr;
    for (const auto &member : consumersOf(*multiplexer))
        if (clang::BackendConsumer *backend = findBackend(*member))
            return backend;
    return nullptr;
}

} // namespace

clang::CodeGenerator *findGenerator(clang::CompilerInstance &compiler)
{
    clang::EmitLLVMOnlyAction accessor;
    accessor.BEConsumer = findBackend(compiler.getASTConsumer());
    return accessor.BEConsumer ? accessor.getCodeGenerator() : nullptr;
}

} // namespace profpass
