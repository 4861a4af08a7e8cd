#include "clang/frontend.h"

#include "clang/compat.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>

namespace profpass {
namespace {

void fillEmptyBody(clang::CXXDestructorDecl &destructor)
{
    if (!destructor.doesThisDeclarationHaveABody() || destructor.isTrivial() ||
        destructor.isDependentContext() || destructor.getParent()->getNumBases() == 0)
        return;
    auto *body = llvm::dyn_cast_or_null<clang::CompoundStmt>(destructor.getBody());
    if (!body || !body->body_empty())
        return;
    clang::ASTContext &context = destructor.getASTContext();
    clang::Stmt *nothing = new (context) clang::NullStmt(body->getLBracLoc());
    destructor.setBody(compat::createBlock(context, nothing, *body));
}

} // namespace

void keepDestructorsApart(clang::Decl &declaration)
{
    if (auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(&declaration))
        fillEmptyBody(*destructor);
    if (!llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl>(declaration))
        return;
    for (clang::Decl *member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
        keepDestructorsApart(*member);
}

} // namespace profpass
