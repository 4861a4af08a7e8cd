#include "gcc/types.h"

#include "common/holders.h"
#include "gcc/allocations.h"
#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/subjects.h"

namespace profpass {
namespace {

std::optional<Tag> take_tag(gcall *call)
{
    std::optional<Tag> tag = tag_of_function_type(gimple_call_fntype(call));
    if (tag)
        gimple_call_set_fntype(call, without_tag(gimple_call_fntype(call)));
    return must_be_tail_call(call) ? std::nullopt : tag;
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

void add_type_event(gcall *call, const Tag &tag)
{
    gimple_seq code = nullptr;
    tree block = gimple_call_lhs(call);
    if (gimple_call_fndecl(call) && announces_block(name_of(gimple_call_fndecl(call)))) {
        block = unshare_expr(gimple_call_arg(call, 0));
    } else if (!POINTER_TYPE_P(gimple_call_return_type(call))) {
        block = stored_block(call, &code);
        mark_virtual_operands_for_renaming(cfun);
    } else if (!block && gimple_in_ssa_p(cfun)) {
        gimple_call_set_lhs(call, block = make_ssa_name(gimple_call_return_type(call)));
        update_stmt(call);
    }
    if (!block || !is_gimple_val(block))
        return;
    Placeholder kind = tag.is_likely ? Placeholder::type_event : Placeholder::weak_type_event;
    gimple_seq_add_stmt(&code, build_placeholder(kind, {unshare_expr(tag.name), block}));
    gimple_call_set_tail(call, false);
    insert_after(call, code);
}

void find_source_calls(tree value, std::set<tree> &seen, std::vector<gcall *> &calls)
{
    if (TREE_CODE(value) != SSA_NAME || !seen.insert(value).second)
        return;
    gimple *definition = SSA_NAME_DEF_STMT(value);
    if (gcall *call = dyn_cast<gcall *>(definition)) {
        calls.push_back(call);
    } else if (gphi *choice = dyn_cast<gphi *>(definition)) {
        for (unsigned i = 0; i < gimple_phi_num_args(choice); i++)
            find_source_calls(gimple_phi_arg_def(choice, i), seen, calls);
    } else if (is_gimple_assign(definition)) {
        tree operand = gimple_assign_rhs1(definition);
        if (TREE_CODE(operand) == ADDR_EXPR) {
            tree base = get_base_address(TREE_OPERAND(operand, 0));
            operand = base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : operand;
        }
        if (POINTER_TYPE_P(TREE_TYPE(operand)))
            find_source_calls(operand, seen, calls);
    }
}

// Returns whether the placeholder is still needed.
bool tag_sources(gimple *placeholder)
{
    std::vector<tree> operands = placeholder_operands(placeholder);
    std::set<tree> seen;
    std::vector<gcall *> sources;
    find_source_calls(operands[1], seen, sources);
    bool is_needed = false;
    for (gcall *source : sources) {
        tree type = gimple_call_fntype(source);
        if (!is_allocator(gimple_call_fndecl(source)))
            is_needed = true;
        else if (!tag_of_function_type(type))
            gimple_call_set_fntype(source, with_tag(type, {operands[0], true}));
    }
    return is_needed;
}

bool is_type_event(const gimple *statement)
{
    return placeholder_kind(statement) == Placeholder::type_event || yields_to_tail_call(statement);
}

bool passes_a_block_aside(const gimple *statement)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    return placeholder_kind(statement) == Placeholder::allocation_event ||
           (callee && passes_block_aside(name_of(callee)));
}

} // namespace

void follow_wrapper_calls(function *body)
{
    for (gimple *statement : statements_of(body)) {
        gcall *call = dyn_cast<gcall *>(statement);
        if (!call || is_allocator(gimple_call_fndecl(call)))
            continue;
        if (std::optional<Tag> tag = take_tag(call))
            add_type_event(call, *tag);
    }
}

void settle_types(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    if (std::none_of(statements.begin(), statements.end(), is_type_event))
        return;
    bool keeps_all = std::any_of(statements.begin(), statements.end(), passes_a_block_aside);
    // In the order of execution, so that the first holder's type wins.
    std::vector<int> order(n_basic_blocks_for_fn(body));
    order.resize(pre_and_rev_post_order_compute_fn(body, nullptr, order.data(), false));
    for (int index : order)
        for (gimple *statement : statements_of(BASIC_BLOCK_FOR_FN(body, index)))
            if (is_type_event(statement) && !tag_sources(statement) && !keeps_all)
                remove_statement(statement);
}

void add_type_events(function *body)
{
    for (gimple *statement : statements_of(body)) {
        gcall *call = dyn_cast<gcall *>(statement);
        std::optional<Tag> tag = call ? take_tag(call) : std::nullopt;
        if (tag && subject_of(body->decl))
            add_type_event(call, *tag);
    }
    if (need_ssa_update_p(body))
        update_ssa(TODO_update_ssa_only_virtuals);
}

bool yields_to_tail_call(const gimple *statement)
{
    return placeholder_kind(statement) == Placeholder::weak_type_event;
}

} // namespace profpass
