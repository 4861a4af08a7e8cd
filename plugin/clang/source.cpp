#include "clang/source.h"

#include "common/calls.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/Function.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace profpass {
namespace {

std::string normalisePath(const Session &session, llvm::StringRef name)
{
    llvm::SmallString<256> path(name);
    // A name such as <stdin> is no path, and one that cannot be made absolute is still of use.
    if (!name.empty() && name.front() != '<' && !llvm::sys::fs::make_absolute(path))
        llvm::sys::path::remove_dots(path, true);
    for (const auto &[from, to] : llvm::reverse(session.compiler.getCodeGenOpts().DebugPrefixMap))
        if (llvm::sys::path::replace_path_prefix(path, from, to))
            break;
    return std::string(path);
}

SourceLine lineOf(const Session &session, clang::SourceLocation location)
{
    clang::PresumedLoc presumed = session.compiler.getSourceManager().getPresumedLoc(location);
    if (presumed.isInvalid())
        return {};
    return {normalisePath(session, presumed.getFilename()), presumed.getLine()};
}

std::string plainName(const clang::NamedDecl &declaration)
{
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&declaration))
        return plainName(*constructor->getParent());
    if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(&declaration))
        return "~" + plainName(*destructor->getParent());
    if (!declaration.getDeclName().isEmpty())
        return declaration.getNameAsString();
    const auto *type = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
    if (!type)
        return "(anonymous namespace)";
    if (const clang::TypedefNameDecl *alias = type->getTypedefNameForAnonDecl())
        return alias->getNameAsString();
    return type->isLambda() ? "{lambda}" : "{unnamed type}";
}

std::string qualifiedName(const clang::FunctionDecl &function)
{
    std::string name = plainName(function);
    for (const auto *scope = function.getDeclContext(); scope; scope = scope->getParent())
        if (const auto *named = llvm::dyn_cast<clang::NamedDecl>(scope))
            name.insert(0, plainName(*named) + "::");
    return name;
}

// Skips one <call-offset> of the Itanium C++ ABI: h NUMBER _, or v NUMBER _ NUMBER _.
llvm::StringRef skipCallOffset(llvm::StringRef name)
{
    llvm::StringRef rest = name.split('_').second;
    return name.take_front() == "v" ? rest.split('_').second : rest;
}

// The name of the function that a thunk leads to; empty if this is no thunk.
std::string thunkTarget(llvm::StringRef name)
{
    if (!name.consume_front("_ZT"))
        return {};
    if (name.consume_front("c"))
        name = skipCallOffset(name);
    if (name.take_front() != "h" && name.take_front() != "v")
        return {};
    return "_Z" + skipCallOffset(name).str();
}

const clang::FunctionDecl *lookUp(const Session &session, llvm::StringRef name)
{
    return llvm::dyn_cast_or_null<clang::FunctionDecl>(
        session.generator->GetDeclForMangledName(name));
}

// -funique-internal-linkage-names mangles a static's name, even in C, and adds a hash of the unit.
std::string withoutUniqueSuffix(const Session &session, const clang::FunctionDecl &function,
                                llvm::StringRef name)
{
    llvm::StringRef stem = name.split(".__uniq.").first;
    bool isPlain =
        !session.compiler.getLangOpts().CPlusPlus && !function.hasAttr<clang::OverloadableAttr>();
    return stem != name && isPlain ? function.getNameAsString() : stem.str();
}

// The one name that stands for all of a function's variants and target clones.
llvm::StringRef sharedName(const Session &session, const clang::FunctionDecl &function,
                           llvm::StringRef name)
{
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function))
        return session.generator->GetMangledName(clang::GlobalDecl(constructor, clang::Ctor_Base));
    if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(&function))
        return session.generator->GetMangledName(clang::GlobalDecl(destructor, clang::Dtor_Base));
    return function.hasAttr<clang::TargetClonesAttr>() ? name.split('.').first : name;
}

// Whether a variant other than the base one has its own copy of the body. These are the cases in
// which Clang does not let the complete variant call the base one.
bool variantRepeatsBody(const Session &session, const clang::FunctionDecl &function,
                        llvm::StringRef name)
{
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function))
        return constructor->getParent()->getNumVBases() != 0 || constructor->isVariadic() ||
               constructor->isDelegatingConstructor();
    if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(&function))
        return llvm::isa_and_nonnull<clang::CXXTryStmt>(destructor->getBody()) &&
               name == session.generator->GetMangledName(
                           clang::GlobalDecl(destructor, clang::Dtor_Complete));
    return true;
}

bool isInSystemHeader(const Session &session, const clang::FunctionDecl &function)
{
    return session.compiler.getSourceManager().isInSystemHeader(function.getLocation());
}

// The C library's inline wrappers, as for _FORTIFY_SOURCE, stand for a call into that library.
// Which of them exist depends on the optimisation level, so their counts would too.
bool isLibraryWrapper(const Session &session, const clang::FunctionDecl &function)
{
    return isInSystemHeader(session, function) &&
           (function.hasAttr<clang::ArtificialAttr>() || function.hasAttr<clang::GNUInlineAttr>());
}

bool isLeftAlone(const Session &session, const clang::FunctionDecl &function)
{
    return function.hasAttr<clang::NakedAttr>() ||
           function.hasAttr<clang::NoInstrumentFunctionAttr>() ||
           isLibraryWrapper(session, function);
}

bool isLambdaInvoker(const clang::FunctionDecl &function)
{
    const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    return method && method->isLambdaStaticInvoker();
}

bool isPlainMethod(const clang::FunctionDecl &function)
{
    const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    return method && method->isInstance() && !method->isVirtual();
}

bool mayBeRepeated(const Session &session, const clang::FunctionDecl &function)
{
    if (function.isExternallyVisible())
        return function.isInlined() || function.isTemplateInstantiation() || function.isWeak();
    const clang::SourceManager &sources = session.compiler.getSourceManager();
    return !sources.isInMainFile(sources.getExpansionLoc(function.getLocation()));
}

clang::SourceLocation decode(uint64_t location)
{
    return clang::SourceLocation::getFromRawEncoding(
        static_cast<clang::SourceLocation::UIntTy>(location));
}

} // namespace

const clang::FunctionDecl *findDeclaration(const Session &session, const llvm::Function &function)
{
    return lookUp(session, function.getName());
}

Origin findOrigin(const Session &session, const llvm::Function &function)
{
    std::string target = thunkTarget(function.getName());
    llvm::StringRef name = target.empty() ? function.getName() : target;
    const clang::FunctionDecl *declaration = lookUp(session, name);
    if (!declaration || isLambdaInvoker(*declaration))
        return {Role::Generated};
    if (isLeftAlone(session, *declaration))
        return {Role::Excluded};
    // A thunk may be emitted where its target is only declared.
    if (!declaration->hasBody())
        return {Role::Generated};

    llvm::StringRef shared = sharedName(session, *declaration, name);
    bool holdsBody =
        target.empty() && (name == shared || variantRepeatsBody(session, *declaration, name));
    Origin origin = {holdsBody ? Role::Body : Role::Delegate,
                     withoutUniqueSuffix(session, *declaration,
                                         llvm::GlobalValue::dropLLVMManglingEscape(shared)),
                     qualifiedName(*declaration),
                     lineOf(session, declaration->getLocation()),
                     !declaration->isExternallyVisible(),
                     mayBeRepeated(session, *declaration),
                     isPlainMethod(*declaration)};
    prof_names names = origin.names();
    return prof_options_exclude(session.options.get(), &names) ? Origin{Role::Excluded} : origin;
}

bool isDeclaredByProgram(const Session &session, const llvm::Function &function)
{
    const clang::FunctionDecl *declaration = findDeclaration(session, function);
    return declaration && declaration->getBuiltinID() == 0 &&
           !isInSystemHeader(session, *declaration) && !isLeftAlone(session, *declaration);
}

// Clang adds such suffixes for a library's inline wrapper and for a function with several versions.
std::optional<std::string> findCountedCallee(const Session &session,
                                             const llvm::GlobalValue &callee)
{
    llvm::StringRef name = callee.getName();
    bool renamed = name.consume_back(".inline") || name.consume_back(".ifunc");
    const clang::FunctionDecl *declaration = lookUp(session, name);
    if (!declaration && renamed)
        declaration = lookUp(session, name.str() + ".default");
    if (declaration ? declaration->hasAttr<clang::NoInstrumentFunctionAttr>() ||
                          isLambdaInvoker(*declaration)
                    : !callee.isDeclaration() && !renamed)
        return std::nullopt;

    const auto *function = llvm::dyn_cast<llvm::Function>(&callee);
    Origin origin = {Role::Excluded, name.str(), name.str()};
    std::string identifier = origin.linkage;
    if (declaration) {
        origin.linkage =
            llvm::GlobalValue::dropLLVMManglingEscape(sharedName(session, *declaration, name));
        origin.qualified = qualifiedName(*declaration);
        origin.where = lineOf(session, declaration->getLocation());
        identifier = plainName(*declaration);
    }
    prof_callee facts = {origin.names(), identifier.c_str(),
                         !declaration || declaration->getBuiltinID() != 0 ||
                             isInSystemHeader(session, *declaration),
                         function && function->doesNotAccessMemory(),
                         function && function->hasFnAttribute(llvm::Attribute::ReturnsTwice)};
    if (!prof_counts_calls_of(session.options.get(), &facts))
        return std::nullopt;
    return origin.linkage;
}

SourceLine findLine(const Session &session, uint64_t location)
{
    return lineOf(session, decode(location));
}

void reportError(const clang::CompilerInstance &compiler, llvm::StringRef message,
                 uint64_t location)
{
    clang::DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
    unsigned kind = diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "profpass: %0");
    diagnostics.Report(decode(location), kind) << message;
}

} // namespace profpass
