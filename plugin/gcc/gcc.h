// GCC's own headers. They work only in this order, and after the standard ones, some of whose
// names they forbid.
#ifndef PROF_PLUGIN_GCC_GCC_H
#define PROF_PLUGIN_GCC_GCC_H

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

// clang-format off
#include <gcc-plugin.h>
#include <plugin-version.h>
#include <tree.h>
#include <rtl.h>
#include <memmodel.h>
#include <emit-rtl.h>
#include <regs.h>
#include <function-abi.h>
#include <basic-block.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <ssa.h>
#include <attribs.h>
#include <builtins.h>
#include <calls.h>
#include <cfganal.h>
#include <cfgloop.h>
#include <cgraph.h>
#include <context.h>
#include <diagnostic-core.h>
#include <except.h>
#include <file-prefix-map.h>
#include <fold-const.h>
#include <gimple-fold.h>
#include <gimplify.h>
#include <langhooks.h>
#include <opts.h>
#include <output.h>
#include <toplev.h>
#include <tree-cfg.h>
#include <tree-dfa.h>
#include <tree-eh.h>
#include <tree-into-ssa.h>
#include <tree-pass.h>
#include <tree-scalar-evolution.h>
#include <tree-ssa-loop.h>
#include <tree-ssa-loop-manip.h>
#include <tree-ssa-loop-niter.h>
// clang-format on

namespace profpass {

// A copy of the block's statements, which stays valid while the block changes.
inline std::vector<gimple *> statements_of(basic_block block)
{
    std::vector<gimple *> statements;
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (!is_gimple_debug(gsi_stmt(at)))
            statements.push_back(gsi_stmt(at));
    return statements;
}

inline std::vector<gimple *> statements_of(function *body)
{
    std::vector<gimple *> statements;
    basic_block block;
    FOR_EACH_BB_FN (block, body) {
        for (gimple *statement : statements_of(block))
            statements.push_back(statement);
    }
    return statements;
}

inline bool must_be_tail_call(const gimple *statement)
{
    const gcall *call = dyn_cast<const gcall *>(statement);
    return call && gimple_call_must_tail_p(call);
}

template <typename Step> void for_each_body(Step step)
{
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        function *body = DECL_STRUCT_FUNCTION(node->decl);
        if (!body || !body->cfg)
            continue;
        push_cfun(body);
        step(body);
        pop_cfun();
    }
}

inline bool has_attribute(tree declaration, const char *name)
{
    return lookup_attribute(name, DECL_ATTRIBUTES(declaration)) != NULL_TREE;
}

inline void add_attribute(tree declaration, const char *name, tree values = NULL_TREE)
{
    DECL_ATTRIBUTES(declaration) =
        tree_cons(get_identifier(name), values, DECL_ATTRIBUTES(declaration));
}

inline bool starts_with(const std::string &text, const char *prefix)
{
    return text.rfind(prefix, 0) == 0;
}

// Empty for a declaration without a name.
inline std::string name_of(tree declaration)
{
    return DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : "";
}

} // namespace profpass

#endif
