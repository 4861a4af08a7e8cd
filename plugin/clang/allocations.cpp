#include "clang/allocations.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

namespace profpass {
namespace {

Allocator allocatorOf(const clang::FunctionDecl *callee)
{
    if (!callee)
        return Allocator::None;
    clang::OverloadedOperatorKind kind = callee->getOverloadedOperator();
    if (kind == clang::OO_New || kind == clang::OO_Array_New)
        return callee->isReplaceableGlobalAllocationFunction() ? Allocator::New : Allocator::None;
    if (callee->getBuiltinID() == clang::Builtin::BI__builtin_operator_new)
        return Allocator::New;
    if (!callee->getIdentifier() || !callee->isExternC())
        return Allocator::None;
    llvm::StringRef name = callee->getName();
    name.consume_front("__builtin_");
    return allocatorNamed(name);
}

// Null unless it is a pointer to something other than void.
clang::QualType pointeeOf(clang::QualType type)
{
    if (type.isNull() || !type->isPointerType() || type->isVoidPointerType())
        return {};
    return type->getPointeeType();
}

class AllocationFinder {
public:
    explicit AllocationFinder(const clang::ASTContext &context) : context(context)
    {
    }

    // `wanted` is the type that the statement's value is being converted to a pointer to.
    void visit(const clang::Stmt *statement, clang::QualType wanted = {})
    {
        if (!statement ||
            llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::BlockExpr>(
                statement))
            return;
        if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(statement)) {
            clang::QualType pointee = pointeeOf(cast->getType());
            visit(cast->getSubExpr(), pointee.isNull() ? wanted : pointee);
        } else if (const auto *call = llvm::dyn_cast<clang::CallExpr>(statement)) {
            visitCall(*call, wanted);
        } else if (const auto *creation = llvm::dyn_cast<clang::CXXNewExpr>(statement)) {
            visitNew(*creation);
        } else if (const auto *choice = llvm::dyn_cast<clang::ConditionalOperator>(statement)) {
            visit(choice->getCond());
            visit(choice->getTrueExpr(), wanted);
            visit(choice->getFalseExpr(), wanted);
        } else if (const auto *brackets = llvm::dyn_cast<clang::ParenExpr>(statement)) {
            visit(brackets->getSubExpr(), wanted);
        } else {
            for (const clang::Stmt *part : partsInOrder(*statement))
                visit(part);
        }
    }

    std::vector<Allocation> found;

private:
    using Parts = llvm::SmallVector<const clang::Stmt *, 4>;

    static Parts partsInOrder(const clang::Stmt &statement)
    {
        if (const auto *loop = llvm::dyn_cast<clang::ForStmt>(&statement))
            return {loop->getInit(), loop->getConditionVariableDeclStmt(), loop->getCond(),
                    loop->getBody(), loop->getInc()};
        if (const auto *lambda = llvm::dyn_cast<clang::LambdaExpr>(&statement))
            return {lambda->capture_init_begin(), lambda->capture_init_end()};
        if (const auto *argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&statement))
            return {argument->getExpr()};
        if (const auto *member = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&statement))
            return {member->getExpr()};
        if (const auto *selection = llvm::dyn_cast<clang::GenericSelectionExpr>(&statement))
            return {selection->getResultExpr()};
        const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&statement);
        if (binary && binary->isAssignmentOp())
            return {binary->getRHS(), binary->getLHS()};
        return {statement.child_begin(), statement.child_end()};
    }

    void visitCall(const clang::CallExpr &call, clang::QualType wanted)
    {
        Parts parts(call.child_begin(), call.child_end());
        const auto *overloaded = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
        if (overloaded && overloaded->isAssignmentOp())
            std::reverse(parts.begin(), parts.end());
        for (const clang::Stmt *part : parts)
            visit(part);

        Allocator allocator = allocatorOf(call.getDirectCallee());
        if (allocator == Allocator::Stored && call.getNumArgs() > 0)
            wanted = pointeeOf(pointeeOf(call.getArg(0)->IgnoreParenCasts()->getType()));
        add(allocator, call, wanted, "");
    }

    void visitNew(const clang::CXXNewExpr &creation)
    {
        for (const clang::Stmt *part : creation.children())
            if (part != creation.getInitializer())
                visit(part);
        add(allocatorOf(creation.getOperatorNew()), creation, creation.getAllocatedType(),
            creation.isArray() ? "[]" : "");
        visit(creation.getInitializer());
    }

    void add(Allocator allocator, const clang::Expr &site, clang::QualType type, const char *suffix)
    {
        if (allocator == Allocator::None)
            return;
        unsigned line = context.getSourceManager().getPresumedLineNumber(site.getExprLoc());
        found.push_back({allocator, line, type.isNull() ? "" : nameOf(type) + suffix});
    }

    std::string nameOf(clang::QualType type) const
    {
        clang::PrintingPolicy policy = context.getPrintingPolicy();
        policy.SuppressTagKeyword = true;
        policy.AnonymousTagLocations = false;
        return type.getCanonicalType().getUnqualifiedType().getAsString(policy);
    }

    const clang::ASTContext &context;
};

} // namespace

Allocator allocatorNamed(llvm::StringRef name)
{
    for (const char *known : {"malloc", "calloc", "realloc", "reallocarray", "aligned_alloc",
                              "memalign", "valloc", "pvalloc"})
        if (name == known)
            return Allocator::Returned;
    if (name == "posix_memalign")
        return Allocator::Stored;
    if (!name.consume_front("_Znwm") && !name.consume_front("_Znam"))
        return Allocator::None;
    name.consume_front("St11align_val_t");
    name.consume_front("RKSt9nothrow_t");
    return name.empty() ? Allocator::New : Allocator::None;
}

std::vector<Allocation> findAllocations(const clang::FunctionDecl &function)
{
    AllocationFinder finder(function.getASTContext());
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function))
        for (const clang::CXXCtorInitializer *initializer : constructor->inits())
            finder.visit(initializer->getInit());
    finder.visit(function.getBody());
    return std::move(finder.found);
}

} // namespace profpass
