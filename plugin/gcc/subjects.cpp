#include "gcc/subjects.h"

#include "gcc/source.h"

// Only cc1plus has this.
tree coro_get_ramp_function(tree actor) __attribute__((weak));

namespace profpass {
namespace {

// No program can spell a name with a blank.
const char subject_attribute[] = "profpass subject";

// Intrinsics, fortified wrappers and libc's inline copies of its own functions.
bool is_library_shortcut(tree declaration)
{
    return has_attribute(declaration, "gnu_inline") && DECL_IN_SYSTEM_HEADER(declaration);
}

// Such as the function that runs a unit's initialisers. Implicit members do count, but not the
// one that lets a lambda be called through a pointer.
bool is_compiler_made(tree declaration)
{
    tree context = DECL_CONTEXT(declaration);
    return DECL_ARTIFICIAL(declaration) &&
           (!context || !TYPE_P(context) || name_of(declaration) == "_FUN");
}

bool is_left_alone(tree declaration)
{
    return has_attribute(declaration, "no_instrument_function") ||
           has_attribute(declaration, "naked") || has_attribute(declaration, "interrupt") ||
           is_library_shortcut(declaration) || is_compiler_made(declaration);
}

bool is_deleting_destructor(tree declaration)
{
    return name_of(declaration) == "__dt_del ";
}

// Under -fdeclone-ctor-dtor, the variants of a constructor or destructor call one shared body,
// which nothing else calls, and forget that they were cloned from it. Returns null for other
// functions.
cgraph_node *delegate_of(cgraph_node *node)
{
    for (cgraph_edge *call = node->callees; call; call = call->next_callee) {
        std::string name = name_of(call->callee->decl);
        bool is_shared_body = name == "__ct " || name == "__dt ";
        if (call->callee != node &&
            (is_shared_body || (is_deleting_destructor(node->decl) && name == "__dt_comp ")))
            return call->callee;
    }
    return nullptr;
}

// Returns the function that this one was made from, or null if it is a source function.
cgraph_node *maker_of(cgraph_node *node)
{
    if (is_thunk(node->decl))
        return node->callees ? node->callees->callee->ultimate_alias_target() : nullptr;
    ipa_ref *reference = nullptr;
    if (linkage_name(node->decl).find("._omp_") != std::string::npos &&
        node->iterate_referring(0, reference))
        return dyn_cast<cgraph_node *>(reference->referring);
    if (coro_get_ramp_function && lang_GNU_CXX())
        if (tree ramp = coro_get_ramp_function(node->decl))
            return cgraph_node::get_create(ramp);
    return delegate_of(node);
}

void set_subject(tree declaration, const Subject &subject)
{
    tree values = NULL_TREE;
    for (int number : {int{subject.is_selected}, int{subject.probing}, int{subject.is_whole}})
        values = tree_cons(NULL_TREE, build_int_cst(integer_type_node, number), values);
    values = tree_cons(NULL_TREE, subject.description, values);
    add_attribute(declaration, subject_attribute, values);
}

void choose_subject(cgraph_node *node, const prof_options *options)
{
    cgraph_node *origin = node;
    while (cgraph_node *maker = maker_of(origin))
        origin = maker;
    if (is_left_alone(origin->decl))
        return;
    Source source = source_of_function(origin->decl);
    prof_names names = {source.linkage.c_str(), source.qualified.c_str(), source.file.c_str()};
    if (prof_options_exclude(options, &names))
        return;

    set_subject(node->decl,
                {build_description({source}), origin == node && !is_deleting_destructor(node->decl),
                 prof_options_probing(options), prof_options_probe_source(options, &names)});
    node->set_const_flag(false, false);
    node->set_pure_flag(false, false);
}

} // namespace

void choose_subjects(const prof_options *options)
{
    cgraph_node *node;
    // The Fortran front end has no hook for its declarations.
    if (lang_GNU_Fortran())
        FOR_EACH_FUNCTION (node)
            if (!node->definition && !starts_with(linkage_name(node->decl), "_gfortran_"))
                drop_purity(node->decl);
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        choose_subject(node, options);
    }
}

std::optional<Subject> subject_of(tree declaration)
{
    tree attribute = lookup_attribute(subject_attribute, DECL_ATTRIBUTES(declaration));
    if (!attribute)
        return std::nullopt;
    auto value = [&](int index) { return TREE_VALUE(chain_index(index, TREE_VALUE(attribute))); };
    cgraph_node *node = cgraph_node::get(declaration);
    bool is_part = node && (node->split_part || node->parallelized_function);
    return Subject{value(0), integer_onep(value(1)) && !is_part,
                   static_cast<prof_probing>(tree_to_shwi(value(2))), integer_onep(value(3))};
}

void drop_purity(tree declaration)
{
    if (fndecl_built_in_p(declaration) || has_attribute(declaration, "no_instrument_function") ||
        is_library_shortcut(declaration))
        return;
    TREE_READONLY(declaration) = 0;
    DECL_PURE_P(declaration) = 0;
    DECL_LOOPING_CONST_OR_PURE_P(declaration) = 0;
}

} // namespace profpass
