#include "gcc/callers.h"

#include "gcc/subjects.h"

namespace profpass {
namespace {

const char resolver_attribute[] = "profpass resolver";

// By DECL_UID. Functions that GCC makes later are not in it, so they test for a new thread.
std::set<unsigned> never_first;

bool runs_in_resolver(tree declaration)
{
    return lookup_attribute(resolver_attribute, DECL_ATTRIBUTES(declaration)) != NULL_TREE;
}

void add_resolver(cgraph_node *resolver, std::set<cgraph_node *> &seen)
{
    for (std::vector<cgraph_node *> pending = {resolver}; !pending.empty();) {
        cgraph_node *node = pending.back()->ultimate_alias_target();
        pending.pop_back();
        if (!node->definition || !seen.insert(node).second)
            continue;
        if (!runs_in_resolver(node->decl))
            DECL_ATTRIBUTES(node->decl) = tree_cons(get_identifier(resolver_attribute), NULL_TREE,
                                                    DECL_ATTRIBUTES(node->decl));
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            pending.push_back(call->callee);
    }
}

// Whoever calls an inline function or a template from another unit has a copy of it, and in an
// executable was very likely instrumented too.
bool is_called_from_outside(cgraph_node *node)
{
    if (node->address_taken || node->force_output || node->used_from_other_partition ||
        DECL_VIRTUAL_P(node->decl) || DECL_STATIC_CONSTRUCTOR(node->decl) ||
        DECL_STATIC_DESTRUCTOR(node->decl))
        return true;
    return TREE_PUBLIC(node->decl) && (flag_shlib || !DECL_COMDAT(node->decl));
}

bool has_unknown_caller(cgraph_node *node, void *)
{
    if (is_called_from_outside(node))
        return true;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        cgraph_node *caller = call->caller->inlined_to ? call->caller->inlined_to : call->caller;
        if (!subject_of(caller->decl) || runs_in_resolver(caller->decl))
            return true;
    }
    return false;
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

void find_thread_starts()
{
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!node->inlined_to && !node->alias &&
            !node->call_for_symbol_and_aliases(has_unknown_caller, nullptr, true))
            never_first.insert(DECL_UID(node->decl));
    }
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
