#include "common/calls.h"

#include <string.h>

/* What compilers call for their own ends, and what libraries' macros call. */
static const char *const internal_prefixes[] = {"__", "_Unwind_", "_ZTH", "_ZTW", "_ITM_", "GOMP_"};

/* Front ends turn some calls of these into plain operations, and some operations into calls. */
static const char *const operations[] = {"alloca",  "bcopy",   "bzero", "memcpy",
                                         "memmove", "mempcpy", "memset"};

static const char *const brief_functions[] = {"bcmp",   "memchr", "memcmp",  "strchr",
                                              "strcmp", "strlen", "strncmp", "strrchr"};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A const function such as fabs is arithmetic, which a counter would keep from being vectorised. */
static bool is_library_call(const struct prof_callee *callee)
{
    const char *name =
        starts_with(callee->identifier, "__builtin_") ? callee->names.linkage : callee->identifier;
    for (size_t i = 0; i < sizeof internal_prefixes / sizeof *internal_prefixes; i++)
        if (starts_with(name, internal_prefixes[i]))
            return false;
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        if (strcmp(name, operations[i]) == 0)
            return false;
    return !callee->is_const;
}

bool prof_is_deallocator(const char *name)
{
    return strcmp(name, "free") == 0 || starts_with(name, "_ZdlPv") || starts_with(name, "_ZdaPv");
}

bool prof_surely_returns(const char *name)
{
    for (size_t i = 0; i < sizeof brief_functions / sizeof *brief_functions; i++)
        if (strcmp(name, brief_functions[i]) == 0)
            return true;
    return prof_is_deallocator(name);
}

/* GCC allows no code between the start of a block and a call that returns twice. */
bool prof_counts_calls_of(const struct prof_options *options, const struct prof_callee *callee)
{
    if (callee->returns_twice || prof_options_exclude(options, &callee->names))
        return false;
    return !callee->is_library || is_library_call(callee);
}
