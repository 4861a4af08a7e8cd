// What a function does on its way out hides its tail calls, so GCC looks for them once more
// without it. Whatever follows a call that does become a jump is dropped when code is generated.
#include "gcc/tails.h"

#include "abi/marks.h"
#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/positions.h"
#include "gcc/threads.h"
#include "gcc/types.h"

#include <ipa-utils.h>

namespace profpass {
namespace {

bool is_way_out(const gimple *statement)
{
    Placeholder kind = placeholder_kind(statement);
    return kind == Placeholder::leave_event || kind == Placeholder::close_marks ||
           yields_to_tail_call(statement);
}

// Recursive calls go by another name meanwhile, or they would become loops that never leave.
void flag_tail_calls(opt_pass *search, function *body, const std::vector<gimple *> &statements)
{
    std::vector<std::pair<gcall *, tree>> recursions;
    for (gimple *statement : statements) {
        gcall *call = dyn_cast<gcall *>(statement);
        tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
        if (callee && recursive_call_p(body->decl, callee)) {
            recursions.push_back({call, gimple_call_fn(call)});
            gimple_call_set_fn(call, build_zero_cst(TREE_TYPE(gimple_call_fn(call))));
        }
    }
    search->execute(body);
    for (auto [call, callee] : recursions)
        gimple_call_set_fn(call, callee);
}

// The statements that close marks between a tail call and the return.
std::vector<gimple *> closings_after(gcall *call)
{
    std::vector<gimple *> closings;
    for (basic_block block = gimple_bb(call);; block = single_succ(block)) {
        for (gimple *statement : statements_of(block)) {
            if (statement == call)
                closings.clear();
            else if (placeholder_kind(statement) == Placeholder::close_marks)
                closings.push_back(statement);
        }
        if (!single_succ_p(block) || single_succ(block)->index == EXIT_BLOCK)
            return closings;
    }
}

// Lets an ordinary copy of the tail call run instead, unless too many are held already.
void hold(gcall *jump)
{
    tree earlier = make_ssa_name(uint64_type_node);
    insert_before(jump, build_operation(PROF_HOLD_CALL, earlier));
    tree limit = build_int_cstu(uint64_type_node, uint64_t{PROF_HELD_CALL_LIMIT} << 32);
    gcond *is_full = gimple_build_cond(GE_EXPR, earlier, limit, NULL_TREE, NULL_TREE);
    insert_before(jump, is_full);
    edge to_jump = split_block(gimple_bb(jump), is_full);
    edge from_jump = split_block(gimple_bb(jump), jump);
    to_jump->flags = EDGE_TRUE_VALUE;
    to_jump->probability = profile_probability::even();
    edge to_call = make_edge(to_jump->src, from_jump->dest, EDGE_FALSE_VALUE);
    to_call->probability = to_jump->probability.invert();
    from_jump->src->count = to_jump->count();
    basic_block held = split_edge(to_call);

    gcall *call = as_a<gcall *>(gimple_copy(jump));
    gimple_call_set_tail(call, false);
    tree result = gimple_call_lhs(jump);
    if (result && TREE_CODE(result) == SSA_NAME) {
        gimple_call_set_lhs(jump, copy_ssa_name(result));
        gimple_call_set_lhs(call, copy_ssa_name(result));
        update_stmt(jump);
        gphi *join = create_phi_node(result, from_jump->dest);
        add_phi_arg(join, gimple_call_lhs(jump), from_jump, UNKNOWN_LOCATION);
        add_phi_arg(join, gimple_call_lhs(call), single_succ_edge(held), UNKNOWN_LOCATION);
    }
    gimple_set_vdef(call, NULL_TREE);
    gimple_set_vuse(call, NULL_TREE);
    insert_at_start(held, call);
    insert_after(call, build_operation(PROF_RELEASE_CALL, NULL_TREE, {earlier}));
    insert_before(jump, build_operation(PROF_RELEASE_CALL, NULL_TREE, {earlier}));
    mark_virtual_operands_for_renaming(cfun);
}

void close_marks_before(gcall *jump)
{
    std::vector<gimple *> closings = closings_after(jump);
    bool has_thread = counter_form(cfun->decl) != PROF_COUNTERS_SHARED;
    if (!closings.empty() && has_thread && !must_be_tail_call(jump))
        hold(jump);
    for (gimple *closing : closings)
        insert_before(jump, gimple_copy(closing));
}

std::vector<gimple *> ways_out_among(const std::vector<gimple *> &statements)
{
    std::vector<gimple *> ways_out;
    std::copy_if(statements.begin(), statements.end(), std::back_inserter(ways_out), is_way_out);
    return ways_out;
}

std::set<gimple *> excused;

void search_again(opt_pass *search, function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    std::vector<gimple *> ways_out = ways_out_among(statements);
    for (gimple *statement : statements)
        if (excused.count(statement))
            gimple_call_set_must_tail(as_a<gcall *>(statement), true);
    excused.clear();
    if (ways_out.empty() || !search->gate(body))
        return;
    {
        HiddenPlaceholders hidden(ways_out);
        flag_tail_calls(search, body, statements);
    }
    free_dominance_info(CDI_DOMINATORS);
    for (gimple *statement : statements) {
        gcall *call = dyn_cast<gcall *>(statement);
        if (call && !gimple_call_internal_p(call) && gimple_call_tail_p(call))
            close_marks_before(call);
    }
    update_ssa(TODO_update_ssa_only_virtuals);
}

} // namespace

void excuse_required_tail_calls(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    if (ways_out_among(statements).empty())
        return;
    for (gimple *statement : statements) {
        if (must_be_tail_call(statement)) {
            gimple_call_set_must_tail(as_a<gcall *>(statement), false);
            excused.insert(statement);
        }
    }
}

void find_hidden_tail_calls(function *body)
{
    static opt_pass *search = make_pass_tail_calls(g);
    search_again(search, body);
}

#if GCCPLUGIN_VERSION_MAJOR >= 15
void find_required_tail_calls(function *body)
{
    static opt_pass *search = make_pass_musttail(g);
    body->has_musttail |= !excused.empty(); // GCC's own search has cleared it
    search_again(search, body);
}
#endif

} // namespace profpass
