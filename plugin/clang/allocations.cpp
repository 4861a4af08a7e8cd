#include "clang/allocations.h"

#include "common/holders.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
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

// Null unless it is a pointer to an object that has a type.
clang::QualType pointeeOf(clang::QualType type)
{
    if (type.isNull() || !type->isPointerType() || type->isVoidPointerType() ||
        type->isFunctionPointerType())
        return {};
    return type->getPointeeType();
}

// Null unless the expression names a local `void *`.
const clang::VarDecl *untypedLocal(const clang::Stmt *statement)
{
    const auto *name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(statement);
    const auto *variable = name ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    return variable && variable->hasLocalStorage() && variable->getType()->isVoidPointerType()
               ? variable
               : nullptr;
}

bool mentionsSize(const clang::Stmt *statement)
{
    return statement && (llvm::isa<clang::UnaryExprOrTypeTraitExpr>(statement) ||
                         llvm::any_of(statement->children(), mentionsSize));
}

bool isLikelyAllocation(const clang::FunctionDecl *callee, const clang::Expr &site)
{
    return (callee && (callee->hasAttr<clang::RestrictAttr>() ||
                       sounds_like_allocator(callee->getNameAsString()))) ||
           mentionsSize(&site);
}

// Null for a call that the code makes through a pointer.
const clang::FunctionDecl *fixedCallee(const clang::CallExpr &call)
{
    const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call.getDirectCallee());
    return method && method->isVirtual() ? nullptr : call.getDirectCallee();
}

// Where a value goes.
struct Holder {
    clang::QualType type;                     // that it becomes a pointer to
    const clang::VarDecl *variable = nullptr; // or else an untyped local
};

class AllocationFinder {
public:
    explicit AllocationFinder(const clang::FunctionDecl &function)
        : context(function.getASTContext()),
          isWrapper(function.getReturnType()->isVoidPointerType())
    {
    }

    void visit(const clang::Stmt *statement, Holder holder = {})
    {
        if (!statement ||
            llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::BlockExpr>(
                statement))
            return;
        const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(statement);
        if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(statement)) {
            clang::QualType pointee = pointeeOf(cast->getType());
            visit(cast->getSubExpr(), pointee.isNull() ? holder : Holder{pointee});
        } else if (const auto *call = llvm::dyn_cast<clang::CallExpr>(statement)) {
            visitCall(*call, holder);
        } else if (const auto *creation = llvm::dyn_cast<clang::CXXNewExpr>(statement)) {
            visitNew(*creation);
        } else if (const auto *choice = llvm::dyn_cast<clang::ConditionalOperator>(statement)) {
            visit(choice->getCond());
            visit(choice->getTrueExpr(), holder);
            visit(choice->getFalseExpr(), holder);
        } else if (const auto *fallback =
                       llvm::dyn_cast<clang::BinaryConditionalOperator>(statement)) {
            visit(fallback->getCommon(), holder);
            visit(fallback->getFalseExpr(), holder);
        } else if (const auto *group = llvm::dyn_cast<clang::StmtExpr>(statement)) {
            for (const clang::Stmt *part : group->getSubStmt()->body())
                visit(part, part == group->getSubStmt()->body_back() ? holder : Holder{});
        } else if (const auto *throwing = llvm::dyn_cast<clang::CXXThrowExpr>(statement)) {
            visitThrow(*throwing);
        } else if (llvm::isa<clang::ParenExpr, clang::ExprWithCleanups>(statement)) {
            visit(*statement->child_begin(), holder);
        } else if (binary && (binary->isAssignmentOp() || binary->isCommaOp())) {
            visitSequence(*binary, holder);
        } else if (const auto *declarations = llvm::dyn_cast<clang::DeclStmt>(statement)) {
            visitDeclarations(*declarations);
        } else if (const clang::VarDecl *variable = untypedLocal(statement)) {
            visitVariable(variable, holder);
        } else {
            bool wasReturning = isReturning;
            isReturning |= isWrapper && llvm::isa<clang::ReturnStmt>(statement);
            for (const clang::Stmt *part : partsInOrder(*statement))
                visit(part);
            isReturning = wasReturning;
        }
    }

    std::vector<Allocation> finish()
    {
        holders.each_typed_call(
            [&](size_t index, clang::QualType type) { found[index].type = nameOf(type); });
        return std::move(found);
    }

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
        return {statement.child_begin(), statement.child_end()};
    }

    void visitSequence(const clang::BinaryOperator &binary, Holder holder)
    {
        if (binary.isCommaOp()) {
            visit(binary.getLHS());
            visit(binary.getRHS(), holder);
            return;
        }
        holder.variable = untypedLocal(binary.getLHS()->IgnoreParens());
        visit(binary.getRHS(), holder);
        visit(binary.getLHS());
    }

    void visitDeclarations(const clang::DeclStmt &statement)
    {
        for (const clang::Decl *declaration : statement.decls()) {
            const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
            if (!variable)
                continue;
            bool holds = variable->hasLocalStorage() && variable->getType()->isVoidPointerType();
            visit(variable->getInit(), {{}, holds ? variable : nullptr});
        }
    }

    void visitVariable(const clang::VarDecl *variable, Holder holder)
    {
        if (isReturning)
            holders.returned(variable);
        if (!holder.type.isNull())
            holders.converted(variable, holder.type.getCanonicalType().getUnqualifiedType(),
                              holder.type->isCharType());
    }

    void visitCall(const clang::CallExpr &call, Holder holder)
    {
        Parts parts(call.child_begin(), call.child_end());
        const auto *overloaded = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
        if (overloaded && overloaded->isAssignmentOp())
            std::reverse(parts.begin(), parts.end());
        const clang::FunctionDecl *callee = fixedCallee(call);
        bool passesOn =
            callee && call.getNumArgs() > 0 && returns_its_block(callee->getNameAsString());
        for (const clang::Stmt *part : parts)
            visit(part, passesOn && part == call.getArg(0) ? holder : Holder{});

        clang::QualType result = call.getType();
        if (allocatorOf(callee) == Allocator::Stored && call.getNumArgs() > 0) {
            add(callee, call, holderAt(*call.getArg(0)->IgnoreParenCasts()));
        } else if (callee && call.getNumArgs() > 0 && announces_block(callee->getNameAsString())) {
            clang::QualType type = pointeeOf(call.getArg(0)->IgnoreParenCasts()->getType());
            bool tellsType = !isWrapper && !type.isNull() && !type->isCharType();
            add(callee, call, tellsType ? Holder{type} : Holder{});
        } else if (!callee && (result->isPointerType() || call.isGLValue())) {
            add(callee, call, result->isVoidPointerType() ? holder : Holder{});
        } else if (callee &&
                   (allocatorOf(callee) != Allocator::None || mayWrapAllocator(*callee))) {
            add(callee, call, result->isVoidPointerType() ? holder : Holder{pointeeOf(result)});
        }
    }

    static Holder holderAt(const clang::Expr &address)
    {
        const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&address);
        return {pointeeOf(pointeeOf(address.getType())),
                unary ? untypedLocal(unary->getSubExpr()->IgnoreParens()) : nullptr};
    }

    void visitNew(const clang::CXXNewExpr &creation)
    {
        const clang::FunctionDecl *callee = creation.getOperatorNew();
        Holder holder = {creation.getAllocatedType()};
        bool isInPlace = callee->isReservedGlobalPlacementOperator();
        for (const clang::Stmt *part : creation.children())
            if (part != creation.getInitializer())
                visit(part, isInPlace && part == creation.getPlacementArg(0) ? holder : Holder{});
        if (!isInPlace)
            add(callee, creation, holder, creation.isArray() ? "[]" : "");
        visit(creation.getInitializer());
    }

    void visitThrow(const clang::CXXThrowExpr &throwing)
    {
        const clang::Expr *object = throwing.getSubExpr();
        if (object)
            found.push_back(
                {Allocator::Thrown, nullptr, lineOf(throwing), true, nameOf(object->getType())});
        visit(object);
    }

    unsigned lineOf(const clang::Expr &site) const
    {
        return context.getSourceManager().getPresumedLineNumber(site.getExprLoc());
    }

    void add(const clang::FunctionDecl *callee, const clang::Expr &site, Holder holder,
             const char *suffix = "")
    {
        Allocator allocator = allocatorOf(callee);
        if (holder.type.isNull() && holder.variable)
            holders.assigned(holder.variable, found.size());
        found.push_back(
            {allocator,
             callee && allocator == Allocator::None ? callee->getCanonicalDecl() : nullptr,
             lineOf(site), allocator != Allocator::None || isLikelyAllocation(callee, site),
             holder.type.isNull() ? "" : nameOf(holder.type) + suffix});
    }

    std::string nameOf(clang::QualType type) const
    {
        clang::PrintingPolicy policy = context.getPrintingPolicy();
        policy.SuppressTagKeyword = true;
        policy.AnonymousTagLocations = false;
        policy.SplitTemplateClosers = false;
        std::string name = type.getCanonicalType().getUnqualifiedType().getAsString(policy);
        const std::string closure = "(lambda)";
        for (size_t at; (at = name.find(closure)) != std::string::npos;)
            name.replace(at, closure.size(), "{lambda}");
        return name;
    }

    const clang::ASTContext &context;
    bool isWrapper;
    bool isReturning = false;
    std::vector<Allocation> found;
    UntypedHolders<const clang::VarDecl *, size_t, clang::QualType> holders;
};

} // namespace

Allocator allocatorNamed(llvm::StringRef name)
{
    for (const char *known : {"malloc", "calloc", "realloc", "reallocarray", "aligned_alloc",
                              "memalign", "valloc", "pvalloc", "strdup", "strndup"})
        if (name == known)
            return Allocator::Returned;
    if (name == "posix_memalign")
        return Allocator::Stored;
    if (name == "__cxa_allocate_exception")
        return Allocator::Thrown;
    if (!name.consume_front("_Znwm") && !name.consume_front("_Znam"))
        return Allocator::None;
    name.consume_front("St11align_val_t");
    name.consume_front("RKSt9nothrow_t");
    return name.empty() ? Allocator::New : Allocator::None;
}

bool mayWrapAllocator(const clang::FunctionDecl &function)
{
    clang::QualType result = function.getReturnType();
    // A builtin's first declaration is Clang's own, and lacks the attributes of the header's.
    if (function.getMostRecentDecl()->hasAttr<clang::RestrictAttr>())
        return result->isPointerType();
    return result->isVoidPointerType() && !function.getBuiltinID();
}

std::vector<Allocation> findAllocations(const clang::FunctionDecl &function)
{
    AllocationFinder finder(function);
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function))
        for (const clang::CXXCtorInitializer *initializer : constructor->inits())
            finder.visit(initializer->getInit());
    finder.visit(function.getBody());
    return finder.finish();
}

} // namespace profpass
