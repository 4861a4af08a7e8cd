#include "gcc/feedback.h"

#include "gcc/placeholders.h"

#include <diagnostic.h>
#include <ipa-utils.h>

namespace profpass {
namespace {

bool uses_feedback()
{
    return flag_branch_probabilities || profile_arc_flag || flag_test_coverage;
}

// Callees come before their callers, as in GCC's early passes.
template <typename Step> void for_each_body_from_leaves(Step step)
{
    std::vector<cgraph_node *> order(symtab->cgraph_count);
    for (int i = ipa_reverse_postorder(order.data()); i-- > 0;) {
        function *body = DECL_STRUCT_FUNCTION(order[i]->decl);
        if (!order[i]->has_gimple_body_p() || !body || !gimple_in_ssa_p(body))
            continue;
        push_cfun(body);
        step(order[i], body);
        pop_cfun();
    }
}

void update_calls(cgraph_node *, function *body)
{
    for (gimple *statement : statements_of(body))
        if (is_gimple_call(statement))
            update_stmt(statement);
    mark_virtual_operands_for_renaming(body);
    update_ssa(TODO_update_ssa_only_virtuals);
}

// By DECL_UID. Any other function only passes for const or pure meanwhile.
std::set<unsigned> truly_pure;

bool is_pure(tree declaration)
{
    return flags_from_decl_or_type(declaration) & (ECF_CONST | ECF_PURE);
}

void restore_declared_purity(cgraph_node *node)
{
    if (has_attribute(node->decl, "const"))
        TREE_READONLY(node->decl) = 1;
    else if (has_attribute(node->decl, "pure"))
        DECL_PURE_P(node->decl) = 1;
}

// The early passes may have simplified the plain function further, as by merging two calls, or have
// dropped it. It then does without its profile, which is no error unless the user says so.
void tolerate_misfits()
{
    auto only_warn = [](opt_code option) {
        diagnostic_classify_diagnostic(global_dc, option, DK_WARNING, UNKNOWN_LOCATION);
    };
    if (!global_options_set.x_warn_coverage_mismatch)
        only_warn(OPT_Wcoverage_mismatch);
    if (!global_options_set.x_warn_missing_profile)
        only_warn(OPT_Wmissing_profile);
}

void hide_counting(cgraph_node *node, function *body)
{
    disarm_placeholders(body);
    update_calls(node, body);
    node->process = false;
    static opt_pass *find_purity = make_pass_local_pure_const(g);
    // GCC would not run a constructor that it took for pure.
    if (optimize && find_purity->gate(body) && !DECL_STATIC_CONSTRUCTOR(body->decl) &&
        !DECL_STATIC_DESTRUCTOR(body->decl))
        find_purity->execute(body);
}

void reveal_counting(cgraph_node *node, function *body)
{
    rearm_placeholders(body);
    update_calls(node, body);
}

} // namespace

void hide_from_feedback(function *)
{
    if (!uses_feedback())
        return;
    tolerate_misfits();
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        // GCC studies a function's purity only while its callers are still to be processed.
        node->process = node->has_gimple_body_p();
        if (is_pure(node->decl))
            truly_pure.insert(DECL_UID(node->decl));
        else
            restore_declared_purity(node);
    }
    for_each_body_from_leaves(hide_counting);
    for_each_body_from_leaves(update_calls);
}

void reveal_after_feedback(function *)
{
    if (!uses_feedback())
        return;
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        node->process = false;
        if (!truly_pure.count(DECL_UID(node->decl)) && !fndecl_built_in_p(node->decl)) {
            TREE_READONLY(node->decl) = 0;
            DECL_PURE_P(node->decl) = 0;
            DECL_LOOPING_CONST_OR_PURE_P(node->decl) = 0;
        }
    }
    for_each_body_from_leaves(reveal_counting);
}

} // namespace profpass
