#include "gcc/frontend.h"

#include "common/host.h"
#include "gcc/subjects.h"

namespace profpass {
namespace {

bool parses_c_family()
{
    return lang_hooks.option_lang_mask() & (CL_C | CL_CXX);
}

void add_option(opt_code option, const char *argument)
{
    cl_option_handlers handlers = {};
    lang_hooks.handle_option(option, argument, 1, DK_UNSPECIFIED, UNKNOWN_LOCATION, &handlers);
}

// A function that is only declared here may be counted where it is defined.
void finish_declaration(void *data, void *)
{
    tree declaration = static_cast<tree>(data);
    if (TREE_CODE(declaration) == FUNCTION_DECL && !DECL_IN_SYSTEM_HEADER(declaration))
        drop_purity(declaration);
}

void see_definition(void *data, void *)
{
    drop_purity(static_cast<tree>(data));
}

// Unless -fno-inline is in force, as at -O0, C++ replaces a call of a constexpr function by its
// value wherever it can. So the flag is set during parsing, to a value that no option gives it.
const int while_parsing = 2;

// Not at the start, where it would define __NO_INLINE__; and repeatedly, as GCC resets the options
// after a function that has its own.
void stop_folding(void *, void *)
{
    if (!flag_no_inline)
        flag_no_inline = while_parsing;
}

// Pragmas and attributes copy the options that are in force where they stand.
tree without_parsing_flag(tree saved)
{
    if (!saved || TREE_OPTIMIZATION(saved)->x_flag_no_inline != while_parsing)
        return saved;
    gcc_options options = global_options, given = global_options_set;
    cl_optimization_restore(&options, &given, TREE_OPTIMIZATION(saved));
    options.x_flag_no_inline = 0;
    return build_optimization_node(&options, &given);
}

void allow_inlining(void *, void *)
{
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        tree &saved = DECL_FUNCTION_SPECIFIC_OPTIMIZATION(node->decl);
        saved = without_parsing_flag(saved);
    }
    if (flag_no_inline == while_parsing)
        flag_no_inline = 0;
}

} // namespace

void configure_preprocessor()
{
    if (!parses_c_family())
        return;
    add_option(OPT_D, PROF_PLUGIN_MACRO "=1");
    // Last, since it may be /usr/include, which the C++ library's headers expect to follow theirs.
    add_option(OPT_idirafter, prof_host_include_directory());
}

void keep_calls_while_parsing(const char *plugin_name)
{
    if (!parses_c_family())
        return;
#if GCCPLUGIN_VERSION_MAJOR >= 12
    flag_fold_simple_inlines = 0;
    global_options_set.x_flag_fold_simple_inlines = 1;
#endif
    register_callback(plugin_name, PLUGIN_FINISH_DECL, finish_declaration, nullptr);
    register_callback(plugin_name, PLUGIN_START_PARSE_FUNCTION, see_definition, nullptr);
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, see_definition, nullptr);
    if (!(lang_hooks.option_lang_mask() & CL_CXX))
        return;
    for (plugin_event event : {PLUGIN_FINISH_TYPE, PLUGIN_FINISH_DECL, PLUGIN_START_PARSE_FUNCTION,
                               PLUGIN_PRE_GENERICIZE, PLUGIN_FINISH_PARSE_FUNCTION})
        register_callback(plugin_name, event, stop_folding, nullptr);
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, allow_inlining, nullptr);
}

} // namespace profpass
