// The entry point of the build for one version of GCC. pipeline.cpp shows how the rest fits
// together.
#include "gcc/gcc.h"

#include "common/host.h"
#include "common/options.h"
#include "gcc/allocations.h"
#include "gcc/allocators.h"
#include "gcc/calls.h"
#include "gcc/debug_names.h"
#include "gcc/frontend.h"
#include "gcc/pipeline.h"
#include "gcc/subjects.h"
#include "gcc/tables.h"
#include "gcc/target.h"
#include "gcc/threads.h"
#include "gcc/unwinding.h"

namespace profpass {
namespace {

// Within a major version, GCC's own structures may still change from one release to the next.
bool check_version(const plugin_gcc_version *host)
{
    if (strcmp(host->basever, gcc_version.basever) == 0)
        return true;
    error("profpass: this plugin was built for GCC %s, but this is GCC %s; rebuild profpass with "
          "the plugin headers of this compiler",
          gcc_version.basever, host->basever);
    return false;
}

bool read_arguments(const plugin_name_args *plugin, prof_options *options)
{
    for (int i = 0; i < plugin->argc; i++) {
        const plugin_argument &argument = plugin->argv[i];
        std::string text = argument.key;
        if (argument.value)
            text += std::string("=") + argument.value;
        if (const char *mistake = prof_options_apply(options, text.c_str())) {
            error("profpass: %s", mistake);
            return false;
        }
    }
    return true;
}

void start_unit(void *, void *)
{
    target::check_abi();
    if (flag_split_stack)
        error_at(UNKNOWN_LOCATION, "profpass: %s", PROF_NO_SPLIT_STACKS);
}

void start_optimising(void *, void *options)
{
    start_tables();
    if (in_lto_p)
        return;
    require_plugin_at_link_time();
    choose_subjects(static_cast<prof_options *>(options));
    mark_calls(static_cast<prof_options *>(options));
    choose_allocators(static_cast<prof_options *>(options));
    find_resolvers();
}

void finish_unit(void *, void *)
{
    finish_tables();
}

} // namespace
} // namespace profpass

#pragma GCC visibility push(default)
int plugin_is_GPL_compatible;
#pragma GCC visibility pop

__attribute__((visibility("default"))) int plugin_init(plugin_name_args *plugin,
                                                       plugin_gcc_version *host)
{
    using namespace profpass;
    static prof_options *options = prof_options_create();
    if (!check_version(host) || !read_arguments(plugin, options))
        return 1;

    const char *name = plugin->base_name;
    require_unwind_tables();
    describe_private_functions();
    configure_preprocessor();
    keep_calls_while_parsing(name);
    if (prof_options_probing(options) != PROF_PROBING_NONE)
        tag_allocations_while_parsing(name);
    register_callback(name, PLUGIN_START_UNIT, start_unit, nullptr);
    register_callback(name, PLUGIN_ALL_IPA_PASSES_START, start_optimising, options);
    register_callback(name, PLUGIN_FINISH_UNIT, finish_unit, nullptr);
    register_passes(name);
    return 0;
}
