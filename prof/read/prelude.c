#include "read/prelude.h"

#include "base/text.h"

#include <string.h>

static bool has_prefix(const char *text, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strncmp(text, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

bool is_language_library(const struct module *module)
{
    static const char *const names[] = {
        "libc.so",    "ld-linux",   "libpthread.so", "libstdc++.so", "libc++.so",
        "libasan.so", "libtsan.so", "liblsan.so",    "libprofrt.so",
    };
    return has_prefix(base_name(module->path), names, COUNT_OF(names));
}

/* These go by name, since in a static program they are no library's. */
static bool is_starter(const struct function *function)
{
    static const char *const names[] = {
        "_start",       "call_init", "call_fini", "exit",
        "start_thread", "clone",     "clone3",    "execute_native_thread_routine",
    };
    static const char *const prefixes[] = {
        "__libc_start_",
        "__libc_csu_",
        "__clone",
        "__start_context",
        "__run_exit_handlers",
        "__do_global_dtors_aux",
        "__cxa_finalize",
        "__call_tls_dtors",
        "__nptl_deallocate_tsd",
        "<profpass>",
        "__wrap___libc_start_main",
    };
    for (size_t i = 0; i < COUNT_OF(names) && !function_is(function, FUNCTION_COUNTED); i++)
        if (strcmp(function->key.name, names[i]) == 0)
            return true;
    return has_prefix(function->key.name, prefixes, COUNT_OF(prefixes));
}

/* The templates through which std::thread reaches its function, in libstdc++ and in libc++. */
static bool is_thread_template(const struct function *function)
{
    static const char *const prefixes[] = {
        "_ZNSt6thread11_State_impl", "_ZNSt6thread8_Invoker",        "_ZSt8__invoke",
        "_ZSt13__invoke_impl",       "_ZNSt3__114__thread_proxy",    "_ZNSt3__116__thread_execute",
        "_ZNSt3__18__invoke",        "_ZNSt3__1L16__thread_execute", "_ZNSt3__1L8__invoke",
    };
    return has_prefix(function->key.name, prefixes, COUNT_OF(prefixes));
}

enum standing prelude_standing(const struct profile *profile, const struct source_frame *frame)
{
    const struct function *function = profile_function(profile, frame->function);
    if (is_starter(function) || is_thread_template(function))
        return STANDING_STARTER;
    if (!is_language_library(profile_module(profile, frame->module)))
        return STANDING_PROGRAM;
    return function_is(function, FUNCTION_STAND_IN) ? STANDING_STARTER : STANDING_PRELUDE;
}
