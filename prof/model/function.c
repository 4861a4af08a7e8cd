#include "model/function.h"

#include "abi/tables.h"
#include "base/demangle.h"
#include "base/text.h"
#include "model/profile.h"

#include <string.h>

enum { IDENTIFYING_FLAGS = FUNCTION_STATIC | FUNCTION_MARK | FUNCTION_STAND_IN };

static const char *identifying_file(const struct function_key *key)
{
    return key->flags & (FUNCTION_STATIC | FUNCTION_MARK) ? key->file : NULL;
}

static uint32_t hash_key(const struct function_key *key)
{
    uint64_t place = hash_pair((uintptr_t)key->scope, (uintptr_t)identifying_file(key));
    return hash_pair((uintptr_t)key->name, place << 32 | key->twin);
}

static bool same_key(const struct function_key *left, const struct function_key *right)
{
    return left->name == right->name && left->scope == right->scope && left->twin == right->twin &&
           identifying_file(left) == identifying_file(right) &&
           !((left->flags ^ right->flags) & IDENTIFYING_FLAGS);
}

uint32_t profile_find_function(const struct profile *profile, const struct function_key *key)
{
    struct hash_search search = hash_search(&profile->function_index, hash_key(key));
    for (uint32_t function; (function = hash_next(&search));)
        if (same_key(&profile_function(profile, function)->key, key))
            return function;
    return 0;
}

uint32_t profile_add_function(struct profile *profile, const struct function_key *key)
{
    uint32_t function = profile_find_function(profile, key);
    if (function) {
        profile_function(profile, function)->key.flags |= key->flags;
        return function;
    }
    function = (uint32_t)profile->functions.count;
    LIST_APPEND(&profile->functions)->key = *key;
    hash_insert(&profile->function_index, hash_key(key), function);
    return function;
}

bool is_header(const char *file)
{
    static const char *const endings[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++",
                                          ".tcc", ".inl", ".ipp", ".tpp"};
    const char *ending = strrchr(base_name(file), '.');
    if (!ending)
        return strstr(file, "/include/") != NULL;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strcmp(ending, endings[i]) == 0)
            return true;
    return false;
}

struct function_key profile_source_key(struct profile *profile, uint32_t module, const char *name,
                                       const char *file, uint64_t flags)
{
    struct pool *strings = &profile->strings;
    /* A header's function is one function, however many modules hold a copy. */
    bool shared = !module || is_header(file);
    struct function_key key = {
        .scope = shared ? profile->empty : profile_module(profile, module)->scope,
        .file = pool_add(strings, file),
        .flags = FUNCTION_COUNTED,
    };
    if (flags & PROF_FUNCTION_MARK) {
        key.name = pool_take(strings, format_text("M.%s", name));
        key.flags |= FUNCTION_MARK | FUNCTION_LOCAL;
        return key;
    }
    key.name = pool_add(strings, name);
    if (flags & PROF_FUNCTION_STATIC)
        key.flags |= FUNCTION_STATIC | FUNCTION_LOCAL;
    return key;
}

uint32_t profile_source_function(struct profile *profile, uint32_t module, const char *name,
                                 const char *file, uint64_t line, uint64_t flags)
{
    struct function_key key = profile_source_key(profile, module, name, file, flags);
    uint32_t number = profile_add_function(profile, &key);
    struct function *function = profile_function(profile, number);
    if (!function->line)
        function->line = (uint32_t)line;
    if (!function->module)
        function->module = module;
    return number;
}

uint32_t profile_stand_in(struct profile *profile, const char *name)
{
    struct function_key key = {
        .scope = profile->empty,
        .name = pool_take(&profile->strings, format_text("<%s>", name)),
        .file = profile->empty,
        .flags = FUNCTION_STAND_IN,
    };
    return profile_add_function(profile, &key);
}

uint32_t profile_nameless_code(struct profile *profile, const char *name)
{
    uint32_t function = profile_stand_in(profile, name);
    profile_function(profile, function)->key.flags |= FUNCTION_NAMELESS_CODE;
    return function;
}

bool function_is_thread(const struct function *function)
{
    static const char prefix[] = "<thread ";
    return function_is(function, FUNCTION_STAND_IN) &&
           strncmp(function->key.name, prefix, strlen(prefix)) == 0;
}

const char *profile_demangled_name(struct profile *profile, uint32_t function)
{
    struct function *row = profile_function(profile, function);
    if (!row->demangled)
        row->demangled = pool_take(&profile->strings, demangle(row->key.name));
    return row->demangled;
}
