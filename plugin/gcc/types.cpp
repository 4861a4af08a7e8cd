// The tag is an attribute of the function type that the call is made with. It means nothing to the
// optimiser, which still carries it through inlining and LTO.
#include "gcc/types.h"

#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/source.h"
#include "gcc/spelling.h"
#include "gcc/subjects.h"

namespace profpass {
namespace {

const char type_attribute[] = "profpass type";

tree callee_of(tree expression)
{
    return TREE_CODE(expression) == CALL_EXPR ? get_callee_fndecl(expression) : NULL_TREE;
}

// GCC's own flag for this misses the nothrow forms.
bool is_replaceable_new(const std::string &symbol)
{
    static const std::set<std::string> extra_parameters = {"", "RKSt9nothrow_t", "St11align_val_t",
                                                           "St11align_val_tRKSt9nothrow_t"};
    return (starts_with(symbol, "_Znwm") || starts_with(symbol, "_Znam")) &&
           extra_parameters.count(symbol.substr(strlen("_Znwm")));
}

bool returns_block(tree callee)
{
    static const std::set<std::string> names = {"malloc",       "calloc",        "realloc",
                                                "reallocarray", "aligned_alloc", "memalign",
                                                "valloc",       "pvalloc"};
    if (!callee || !TREE_PUBLIC(callee) || !POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(callee))))
        return false;
    std::string name = spell_function(callee);
    if (name == "operator new" || name == "operator new[]")
        return is_replaceable_new(linkage_name(callee));
    return names.count(starts_with(name, "__builtin_") ? name.substr(strlen("__builtin_")) : name);
}

// Such a function returns a status, and the block through its first argument.
bool stores_block(tree callee)
{
    return callee && TREE_PUBLIC(callee) && INTEGRAL_TYPE_P(TREE_TYPE(TREE_TYPE(callee))) &&
           name_of(callee) == "posix_memalign";
}

// Null unless the type points to something that has a type.
tree pointee_of(tree type)
{
    return type && POINTER_TYPE_P(type) && !VOID_TYPE_P(TREE_TYPE(type)) ? TREE_TYPE(type)
                                                                         : NULL_TREE;
}

struct Allocations {
    std::map<tree, tree> calls_by_temporary;
    std::map<tree, tree> types_by_call;
    std::vector<tree> calls; // in an order that addresses do not change

    void set_type(tree call, tree type)
    {
        if (types_by_call.insert_or_assign(call, type).second)
            calls.push_back(call);
    }
};

// Follows a void pointer back to the call that made it. `new` keeps its block in a temporary, and
// may skip the length that it stores before an array.
void note_type(Allocations &allocations, tree value, tree type)
{
    switch (TREE_CODE(value)) {
    case CALL_EXPR:
        if (returns_block(callee_of(value)))
            allocations.set_type(value, type);
        return;
    case VAR_DECL:
        if (allocations.calls_by_temporary.count(value))
            note_type(allocations, allocations.calls_by_temporary[value], type);
        return;
    case COND_EXPR:
        note_type(allocations, TREE_OPERAND(value, 2), type);
        [[fallthrough]];
    case COMPOUND_EXPR:
    case TARGET_EXPR:
        if (TREE_OPERAND(value, 1))
            note_type(allocations, TREE_OPERAND(value, 1), type);
        return;
    case POINTER_PLUS_EXPR:
        if (VAR_P(TREE_OPERAND(value, 0)))
            note_type(allocations, TREE_OPERAND(value, 0), type);
        return;
    case SAVE_EXPR:
    case NON_LVALUE_EXPR:
    case NOP_EXPR:
    case CONVERT_EXPR:
        if (!pointee_of(TREE_TYPE(value)))
            note_type(allocations, TREE_OPERAND(value, 0), type);
        return;
    default:
        return;
    }
}

// Of several conversions of one temporary, the last gives the value of the `new` expression.
tree visit_expression(tree *place, int *, void *data)
{
    Allocations &allocations = *static_cast<Allocations *>(data);
    tree expression = *place;
    if (TREE_CODE(expression) == TARGET_EXPR && TARGET_EXPR_INITIAL(expression) &&
        POINTER_TYPE_P(TREE_TYPE(expression)) && !pointee_of(TREE_TYPE(expression))) {
        allocations.calls_by_temporary[TARGET_EXPR_SLOT(expression)] =
            TARGET_EXPR_INITIAL(expression);
    } else if (CONVERT_EXPR_P(expression) && pointee_of(TREE_TYPE(expression))) {
        note_type(allocations, TREE_OPERAND(expression, 0), pointee_of(TREE_TYPE(expression)));
    } else if (stores_block(callee_of(expression)) && call_expr_nargs(expression) > 0) {
        tree address = CALL_EXPR_ARG(expression, 0);
        while (CONVERT_EXPR_P(address))
            address = TREE_OPERAND(address, 0);
        if (tree type = pointee_of(pointee_of(TREE_TYPE(address))))
            allocations.set_type(expression, type);
    }
    return NULL_TREE;
}

void tag_call(tree call, tree allocated)
{
    std::string name = spell_type(allocated);
    if (name.find(".Frame") != std::string::npos)
        return; // a coroutine's state has no type in the source
    if (name_of(callee_of(call)) == "operator new []" && CALL_FROM_NEW_OR_DELETE_P(call))
        name += "[]";
    tree tagged = build_variant_type_copy(TREE_TYPE(TREE_TYPE(CALL_EXPR_FN(call))));
    TYPE_ATTRIBUTES(tagged) =
        tree_cons(get_identifier(type_attribute), build_tree_list(NULL_TREE, build_text(name)),
                  TYPE_ATTRIBUTES(tagged));
    CALL_EXPR_FN(call) = build1(ADDR_EXPR, build_pointer_type(tagged), callee_of(call));
}

// Returns the block, or null on failure, and adds the statements that find it.
tree stored_block(gcall *call, gimple_seq *code)
{
    tree status = gimple_call_lhs(call);
    tree stored = make_ssa_name(ptr_type_node);
    tree any_pointer = build_pointer_type_for_mode(ptr_type_node, ptr_mode, true);
    tree slot = fold_build2(MEM_REF, ptr_type_node, unshare_expr(gimple_call_arg(call, 0)),
                            build_zero_cst(any_pointer));
    gimple_seq_add_stmt(code, gimple_build_assign(stored, slot));
    if (!status || TREE_CODE(status) != SSA_NAME)
        return stored;
    tree succeeded =
        gimple_build(code, EQ_EXPR, boolean_type_node, status, build_zero_cst(TREE_TYPE(status)));
    return gimple_build(code, COND_EXPR, ptr_type_node, succeeded, stored, null_pointer_node);
}

void add_type_event(gcall *call, tree name)
{
    gimple_seq code = nullptr;
    tree block = gimple_call_lhs(call);
    if (!POINTER_TYPE_P(gimple_call_return_type(call))) {
        block = stored_block(call, &code);
        mark_virtual_operands_for_renaming(cfun);
    } else if (!block) {
        gimple_call_set_lhs(call, block = make_ssa_name(gimple_call_return_type(call)));
        update_stmt(call);
    }
    if (!is_gimple_val(block))
        return;
    gimple_seq_add_stmt(&code,
                        build_placeholder(Placeholder::type_event, {unshare_expr(name), block}));
    gimple_call_set_tail(call, false);
    insert_after(call, code);
}

} // namespace

void tag_allocations(tree declaration)
{
    Allocations allocations;
    walk_tree_without_duplicates(&DECL_SAVED_TREE(declaration), visit_expression, &allocations);
    for (tree call : allocations.calls)
        tag_call(call, allocations.types_by_call[call]);
}

void add_type_events(function *body)
{
    for (gimple *statement : statements_of(body)) {
        gcall *call = dyn_cast<gcall *>(statement);
        tree type = call ? gimple_call_fntype(call) : NULL_TREE;
        tree tag = type ? lookup_attribute(type_attribute, TYPE_ATTRIBUTES(type)) : NULL_TREE;
        if (!tag || !gimple_call_fndecl(call))
            continue;
        gimple_call_set_fntype(call, TREE_TYPE(gimple_call_fndecl(call)));
        if (subject_of(body->decl) && !must_be_tail_call(call))
            add_type_event(call, TREE_VALUE(TREE_VALUE(tag)));
    }
    if (need_ssa_update_p(body))
        update_ssa(TODO_update_ssa_only_virtuals);
}

} // namespace profpass
