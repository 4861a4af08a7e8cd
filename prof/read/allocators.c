#include "read/allocators.h"

#include <string.h>

static bool is_allocator(const char *name)
{
    static const char *const names[] = {
        "malloc", "calloc",  "realloc",       "reallocarray", "memalign", "posix_memalign",
        "valloc", "pvalloc", "aligned_alloc", "mallocx",      "rallocx",
    };
    static const char *const prefixes[] = {"je_", "mi_", "tc_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            name += strlen(prefixes[i]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return strncmp(name, "_Znwm", 5) == 0 || strncmp(name, "_Znam", 5) == 0;
}

uint32_t allocator_client(const struct activations *activations, uint32_t number)
{
    for (;;) {
        const struct activation *activation = activation_at(activations, number);
        if (!activation->caller ||
            !is_allocator(profile_function(activations->profile, activation->function)->key.name))
            return number;
        number = activation->caller;
    }
}

/* Buffers, caches and tables that no call can release. These are parts of names, since libc has
 * several for each function. One that is missing here only shows as live. */
static bool keeps_blocks(const char *name)
{
    static const char *const parts[] = {
        "file_doallocate",
        "setlocale",
        "_nl_",
        "gettext",
        "textdomain",
        "strerror",
        "iconv_open",
        "gconv",
        "wcsmbs_load",
        "tzset",
        "localtime",
        "gmtime",
        "mktime",
        "ctime",
        "strftime",
        "getpw",
        "getgr",
        "gethostby",
        "getservby",
        "getprotoby",
        "nss_",
        "res_init",
        "resolv_conf",
        "resolv_context",
        "dlopen",
        "dlerror",
        "dlsym",
        "backtrace",
        "_dl_allocate_tls",
        "tls_get_addr",
        "pthread_create",
        "atexit",
        "atfork",
        "setspecific",
        "setenv",
        "putenv",
        "sync_with_stdio",
        "eh_alloc",
        "init_paths",
        "_dl_non_dynamic_init",
    };
    if (strstr(name, "backtrace_symbols"))
        return false;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(name, parts[i]))
            return true;
    return false;
}

bool library_keeps_blocks(const struct activations *activations, uint32_t number)
{
    const struct profile *profile = activations->profile;
    for (; number; number = activation_at(activations, number)->caller) {
        const struct activation *activation = activation_at(activations, number);
        const struct function *function = profile_function(profile, activation->function);
        const struct module *module = profile_module(profile, activation->module);
        /* A static program holds the libraries itself. */
        bool is_library = is_language_library(module);
        if (function_is(function, FUNCTION_COUNTED) ||
            !(is_library || module->flags & PROF_MODULE_PROGRAM))
            return false;
        if (keeps_blocks(function->key.name) ||
            (is_library && activation->standing != STANDING_PROGRAM))
            return true;
    }
    return false;
}

static const char *string_element(const char *member)
{
    static const char *const strings[][2] = {
        {"_ZNSt7__cxx1112basic_stringIc", "char"},
        {"_ZNSt7__cxx1112basic_stringIw", "wchar_t"},
        {"_ZNSt3__112basic_stringIc", "char"},
        {"_ZNSt3__112basic_stringIw", "wchar_t"},
    };
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        if (strncmp(member, strings[i][0], strlen(strings[i][0])) == 0)
            return strings[i][1];
    return NULL;
}

/* The libraries hold the members of their strings ready compiled, where no plugin sees them. The
 * one that allocates may jump to `new`, and the stack then ends in a member that the program has,
 * inlined or not. */
const char *library_block_type(const struct activations *activations, uint32_t number)
{
    while (number) {
        const struct activation *activation = activation_at(activations, number);
        const struct function *function =
            profile_function(activations->profile, activation->function);
        const char *element = string_element(function->key.name);
        if (element || !(activation->inlined || function_is(function, FUNCTION_NAMELESS_CODE)))
            return element;
        number = activation->caller;
    }
    return NULL;
}
