#include "gcc/frontend.h"

#include "common/host.h"
#include "gcc/subjects.h"

// Only cc1plus has this.
void clear_fold_cache() __attribute__((weak));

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

// Unless -fno-inline is in force, as at -O0, C++ replaces a call of a constexpr function by its
// value wherever it can, and remembers what it has folded only in order to warn. Functions nest,
// such as lambdas.
std::vector<int> saved_no_inline;

void start_function(void *data, void *)
{
    drop_purity(static_cast<tree>(data));
}

void start_folding(void *data, void *)
{
    drop_purity(static_cast<tree>(data));
    saved_no_inline.push_back(flag_no_inline);
    flag_no_inline = 1;
    if (clear_fold_cache)
        clear_fold_cache();
}

void finish_function(void *, void *)
{
    if (saved_no_inline.empty())
        return;
    flag_no_inline = saved_no_inline.front();
    saved_no_inline.clear();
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
    register_callback(plugin_name, PLUGIN_START_PARSE_FUNCTION, start_function, nullptr);
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, start_folding, nullptr);
    register_callback(plugin_name, PLUGIN_FINISH_PARSE_FUNCTION, finish_function, nullptr);
}

} // namespace profpass
