#include "gcc/threads.h"

#include "common/threads.h"
#include "gcc/subjects.h"

namespace profpass {
namespace {

const char resolver_attribute[] = "profpass resolver";
const char assembly_attribute[] = "profpass assembly";

// By DECL_UID. Functions that GCC makes later are not in it, so they test for a new thread.
std::set<unsigned> never_first;

// By DECL_UID: the defined functions that return on the thread that called them.
std::set<unsigned> never_switching;

bool runs_in_resolver(tree declaration)
{
    return has_attribute(declaration, resolver_attribute);
}

void add_resolver(cgraph_node *resolver, std::set<cgraph_node *> &seen)
{
    for (std::vector<cgraph_node *> pending = {resolver}; !pending.empty();) {
        cgraph_node *node = pending.back()->ultimate_alias_target();
        pending.pop_back();
        if (!node->definition || !seen.insert(node).second)
            continue;
        if (!runs_in_resolver(node->decl))
            add_attribute(node->decl, resolver_attribute);
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            pending.push_back(call->callee);
    }
}

prof_exposure exposure_of(cgraph_node *node)
{
    tree declaration = node->decl;
    return {node->address_taken || node->force_output || node->used_from_other_partition ||
                DECL_VIRTUAL_P(declaration) || DECL_STATIC_CONSTRUCTOR(declaration) ||
                DECL_STATIC_DESTRUCTOR(declaration),
            TREE_PUBLIC(declaration) != 0,
            DECL_COMDAT(declaration) && TREE_CODE(TREE_TYPE(declaration)) == METHOD_TYPE};
}

bool has_unknown_caller(cgraph_node *node, void *)
{
    if (prof_has_unknown_callers(exposure_of(node), counter_form(node->decl)))
        return true;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        cgraph_node *caller = call->caller->inlined_to ? call->caller->inlined_to : call->caller;
        if (!subject_of(caller->decl) || runs_in_resolver(caller->decl))
            return true;
    }
    return false;
}

// Some libraries of fibres switch stacks in an asm statement.
bool is_opaque_assembly(const gimple *statement)
{
    const gasm *assembly = dyn_cast<const gasm *>(statement);
    return assembly && gimple_asm_clobbers_memory_p(assembly) && *gimple_asm_string(assembly);
}

// A leaf runs none of the unit's code before it returns, as any other fibre could.
bool is_known_to_stay(tree callee)
{
    return (flags_from_decl_or_type(callee) & (ECF_LEAF | ECF_NORETURN)) ||
           (DECL_EXTERNAL(callee) && DECL_IS_REPLACEABLE_OPERATOR(callee));
}

// An interposed function could do anything, unless it is another copy of the same inline one.
bool has_known_body(cgraph_node *node)
{
    return node->has_gimple_body_p() && !node->in_other_partition &&
           (node->inlined_to || node->get_availability() > AVAIL_INTERPOSABLE);
}

bool switches_by_itself(cgraph_node *node)
{
    if (node->alias && node->analyzed)
        return node->ifunc_resolver || node->get_availability() <= AVAIL_INTERPOSABLE;
    return !has_known_body(node) || node->indirect_calls ||
           has_attribute(node->decl, assembly_attribute);
}

} // namespace

void find_resolvers()
{
    std::set<cgraph_node *> seen;
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        if (node->ifunc_resolver && node->alias && node->analyzed)
            add_resolver(node->get_alias_target(), seen);
    }
}

void note_assembly(function *body)
{
    std::vector<gimple *> statements = statements_of(body);
    if (std::any_of(statements.begin(), statements.end(), is_opaque_assembly))
        add_attribute(body->decl, assembly_attribute);
}

void find_thread_starts()
{
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!node->inlined_to && !node->alias &&
            !node->call_for_symbol_and_aliases(has_unknown_caller, nullptr, true))
            never_first.insert(DECL_UID(node->decl));
    }
}

void find_thread_switches()
{
    std::vector<cgraph_node *> pending;
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        if (switches_by_itself(node))
            pending.push_back(node);
    }
    std::set<cgraph_node *> switching;
    while (!pending.empty()) {
        node = pending.back();
        pending.pop_back();
        if ((!node->inlined_to && is_known_to_stay(node->decl)) || !switching.insert(node).second)
            continue;
        for (cgraph_edge *call = node->callers; call; call = call->next_caller)
            pending.push_back(call->caller);
        ipa_ref *alias;
        for (unsigned i = 0; node->iterate_direct_aliases(i, alias); i++)
            pending.push_back(as_a<cgraph_node *>(alias->referring));
    }
    FOR_EACH_FUNCTION (node) {
        if (!node->inlined_to && !switching.count(node))
            never_switching.insert(DECL_UID(node->decl));
    }
}

bool may_switch_threads(const gimple *statement)
{
    if (!is_gimple_call(statement) || gimple_call_internal_p(statement))
        return is_opaque_assembly(statement);
    tree callee = gimple_call_fndecl(statement);
    return !callee || (!is_known_to_stay(callee) && !never_switching.count(DECL_UID(callee)));
}

prof_counter_form counter_form(tree declaration)
{
    if (runs_in_resolver(declaration))
        return PROF_COUNTERS_SHARED;
    return flag_shlib ? PROF_COUNTERS_DISPLACED : PROF_COUNTERS_DIRECT;
}

bool may_start_thread(tree declaration)
{
    return !runs_in_resolver(declaration) && !never_first.count(DECL_UID(declaration));
}

} // namespace profpass
