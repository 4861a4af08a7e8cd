#include "clang/signatures.h"

#include "abi/module.h"
#include "clang/compat.h"
#include "clang/source.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/CodeGen/CGFunctionInfo.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Function.h>

namespace profpass {
namespace {

char letterFor(clang::QualType type, const llvm::Type &passed)
{
    if (type->isVoidType())
        return 'v';
    if (type->isPointerType() || type->isReferenceType() || type->isNullPtrType())
        return passed.isPointerTy() ? 'p' : '?';
    if (type->isRealFloatingType())
        return passed.isFloatTy() || passed.isDoubleTy() ? 'd' : '?';
    if (!type->isIntegralOrEnumerationType() || !passed.isIntegerTy() ||
        passed.getIntegerBitWidth() > 64)
        return '?';
    if (type->isBooleanType())
        return 'b';
    return type->isSignedIntegerOrEnumerationType() ? 'i' : 'u';
}

unsigned argumentsTaken(const clang::CodeGen::ABIArgInfo &passing)
{
    if (passing.isIgnore())
        return 0;
    if (!passing.isDirect() || !passing.getCanBeFlattened())
        return 1;
    const auto *parts = llvm::dyn_cast<llvm::StructType>(passing.getCoerceToType());
    return parts ? parts->getNumElements() : 1;
}

// `this`, then the declared parameters.
std::vector<clang::CanQualType> valueTypes(const clang::FunctionDecl &function)
{
    const clang::ASTContext &context = function.getASTContext();
    std::vector<clang::CanQualType> types;
    const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (method && compat::hasImplicitThis(*method))
        types.push_back(context.VoidPtrTy);
    for (const clang::ParmVarDecl *parameter : function.parameters())
        types.push_back(context.getCanonicalParamType(parameter->getType()));
    return types;
}

// The first argument in the IR of each of these types, or null where none is passed by value.
// Empty if the arguments are not laid out as the System V convention has it.
std::vector<llvm::Value *> matchArguments(const Session &session, llvm::Function &function,
                                          const clang::FunctionDecl &declaration,
                                          llvm::ArrayRef<clang::CanQualType> types)
{
    const clang::CodeGen::CGFunctionInfo &layout = clang::CodeGen::arrangeFreeFunctionCall(
        session.generator->CGM(), declaration.getReturnType()->getCanonicalTypeUnqualified(), types,
        declaration.getType()->castAs<clang::FunctionType>()->getExtInfo(),
        clang::CodeGen::RequiredArgs::All);
    std::vector<llvm::Value *> arguments;
    size_t next = layout.getReturnInfo().isIndirect() ? 1 : 0;
    for (const auto &argument : layout.arguments()) {
        unsigned taken = argumentsTaken(argument.info);
        bool whole = taken == 1 && !argument.info.isIndirect() && next < function.arg_size();
        arguments.push_back(whole ? function.getArg(next) : nullptr);
        next += taken;
    }
    return next == function.arg_size() ? arguments : std::vector<llvm::Value *>();
}

bool mayTakeVirtualTableTable(const clang::FunctionDecl &function)
{
    return llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function) &&
           llvm::cast<clang::CXXMethodDecl>(function).getParent()->getNumVBases() != 0;
}

std::vector<llvm::Value *> findArguments(const Session &session, llvm::Function &function,
                                         const clang::FunctionDecl &declaration,
                                         std::vector<clang::CanQualType> types)
{
    auto arguments = matchArguments(session, function, declaration, types);
    if (!arguments.empty() || !mayTakeVirtualTableTable(declaration))
        return arguments;
    types.insert(types.begin() + 1, declaration.getASTContext().VoidPtrTy);
    arguments = matchArguments(session, function, declaration, types);
    if (!arguments.empty())
        arguments.erase(arguments.begin() + 1);
    return arguments;
}

} // namespace

Signature findSignature(const Session &session, llvm::Function &function)
{
    const clang::FunctionDecl *declaration = findDeclaration(session, function);
    if (!declaration)
        return {};
    Signature signature = {{letterFor(declaration->getReturnType(), *function.getReturnType())}};
    std::vector<clang::CanQualType> types = valueTypes(*declaration);
    std::vector<llvm::Value *> arguments = findArguments(session, function, *declaration, types);
    arguments.resize(std::min<size_t>(types.size(), PROF_EVENT_VALUE_LIMIT));
    for (size_t index = 0; index < arguments.size(); index++) {
        char letter =
            arguments[index] ? letterFor(types[index], *arguments[index]->getType()) : '?';
        signature.letters += letter;
        signature.values.push_back(letter == '?' ? nullptr : arguments[index]);
    }
    return signature;
}

} // namespace profpass
