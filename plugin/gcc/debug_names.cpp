#include "gcc/debug_names.h"

#include "gcc/source.h"

namespace profpass {
namespace {

void (*describe_functions)();

// They are public only while they are described, so the code is as it was.
void describe_as_public()
{
    std::vector<tree> disguised;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        if (!TREE_PUBLIC(node->decl) && linkage_name(node->decl).rfind("_Z", 0) == 0)
            disguised.push_back(node->decl);
    }
    for (tree declaration : disguised)
        TREE_PUBLIC(declaration) = 1;
    describe_functions();
    for (tree declaration : disguised)
        TREE_PUBLIC(declaration) = 0;
}

} // namespace

void describe_private_functions()
{
    describe_functions = lang_hooks.finalize_early_debug;
    lang_hooks.finalize_early_debug = describe_as_public;
}

} // namespace profpass
