#include "common/allocators.h"

#include <string.h>

struct member {
    const char *name;
    const char *signature;
};

static const struct member standard[] = {
    {"malloc", "s"},
    {"calloc", "ss"},
    {"realloc", "bs"},
    {"reallocarray", "bss"},
    {"aligned_alloc", "-s"},
    {"memalign", "-s"},
    {"posix_memalign", "t-s"},
    {"valloc", "s"},
    {"pvalloc", "s"},
    {"free", "b"},
    {"free_sized", "b-"},
    {"free_aligned_sized", "b--"},
    {0},
};

static const struct member operators[] = {
    {"_Znwm", "s"},
    {"_ZnwmRKSt9nothrow_t", "s-"},
    {"_ZnwmSt11align_val_t", "s-"},
    {"_ZnwmSt11align_val_tRKSt9nothrow_t", "s--"},
    {"_ZdlPv", "b"},
    {"_ZdlPvm", "b-"},
    {"_ZdlPvRKSt9nothrow_t", "b-"},
    {"_ZdlPvSt11align_val_t", "b-"},
    {"_ZdlPvmSt11align_val_t", "b--"},
    {"_ZdlPvSt11align_val_tRKSt9nothrow_t", "b--"},
    {"_Znam", "s"},
    {"_ZnamRKSt9nothrow_t", "s-"},
    {"_ZnamSt11align_val_t", "s-"},
    {"_ZnamSt11align_val_tRKSt9nothrow_t", "s--"},
    {"_ZdaPv", "b"},
    {"_ZdaPvm", "b-"},
    {"_ZdaPvRKSt9nothrow_t", "b-"},
    {"_ZdaPvSt11align_val_t", "b-"},
    {"_ZdaPvmSt11align_val_t", "b--"},
    {"_ZdaPvSt11align_val_tRKSt9nothrow_t", "b--"},
    {0},
};

/* jemalloc has these even where it has no prefix. */
static const struct member extended[] = {
    {"mallocx", "s-"}, {"rallocx", "bs-"}, {"dallocx", "b-"}, {"sdallocx", "b--"}, {0},
};

/* What mimalloc, tcmalloc and Redis's jemalloc add. */
static const struct member others[] = {
    {"cfree", "b"},
    {"zalloc", "s"},
    {"mallocn", "ss"},
    {"reallocn", "bss"},
    {"rezalloc", "bs"},
    {"recalloc", "bss"},
    {"malloc_small", "s"},
    {"zalloc_small", "s"},
    {"malloc_aligned", "s-"},
    {"zalloc_aligned", "s-"},
    {"calloc_aligned", "ss-"},
    {"realloc_aligned", "bs-"},
    {"free_size", "b-"},
    {"free_aligned", "b-"},
    {"free_size_aligned", "b--"},
    {"heap_malloc", "-s"},
    {"heap_zalloc", "-s"},
    {"heap_calloc", "-ss"},
    {"heap_realloc", "-bs"},
    {"malloc_with_usize", "s-"},
    {"calloc_with_usize", "ss-"},
    {"realloc_with_usize", "bs--"},
    {"free_with_usize", "b-"},
    {0},
};

static const char *find(const struct member *members, const char *name)
{
    while (members->name && strcmp(members->name, name) != 0)
        members++;
    return members->signature;
}

const char *prof_prefixed_allocator(const struct prof_options *options, const char *name)
{
    static const struct member *const families[] = {standard, extended, others};
    const char *signature = find(extended, name);
    const char *prefix;
    for (size_t index = 0; (prefix = prof_options_allocator_prefix(options, index)); index++) {
        size_t length = strlen(prefix);
        if (strncmp(name, prefix, length) != 0)
            continue;
        for (size_t family = 0; !signature && family < sizeof families / sizeof *families; family++)
            signature = find(families[family], name + length);
    }
    return signature;
}

const char *prof_replaced_allocator(const char *symbol)
{
    return find(*symbol == '_' ? operators : standard, symbol);
}
