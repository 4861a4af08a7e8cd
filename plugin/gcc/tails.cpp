// What a function does on its way out hides its tail calls, so GCC looks for them once more
// without it. Whatever follows a call that does become a jump is dropped when code is generated.
#include "gcc/tails.h"

#include "gcc/assembly.h"
#include "gcc/placeholders.h"
#include "gcc/types.h"

#include <ipa-utils.h>

namespace profpass {
namespace {

bool is_way_out(const gimple *statement)
{
    Placeholder kind = placeholder_kind(statement);
    return kind == Placeholder::leave_event || kind == Placeholder::refresh_region ||
           kind == Placeholder::restore_region || yields_to_tail_call(statement);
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

bool is_defined_before(tree value, basic_block block)
{
    if (TREE_CODE(value) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(value))
        return false;
    return dominated_by_p(CDI_DOMINATORS, block, gimple_bb(SSA_NAME_DEF_STMT(value)));
}

// The region that the function would have restored last is restored before the call instead.
void restore_region_before(gcall *call)
{
    tree saved = NULL_TREE;
    for (basic_block block = gimple_bb(call); block->index != EXIT_BLOCK;
         block = single_succ(block)) {
        for (gimple *statement : statements_of(block)) {
            if (statement == call)
                saved = NULL_TREE;
            else if (placeholder_kind(statement) == Placeholder::restore_region)
                saved = placeholder_operands(statement).front();
        }
        if (!single_succ_p(block))
            return;
    }
    if (saved && is_defined_before(saved, gimple_bb(call)))
        insert_before(call, build_placeholder(Placeholder::restore_region, {saved}));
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
    calculate_dominance_info(CDI_DOMINATORS);
    for (gimple *statement : statements) {
        gcall *call = dyn_cast<gcall *>(statement);
        if (call && !gimple_call_internal_p(call) && gimple_call_tail_p(call))
            restore_region_before(call);
    }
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
