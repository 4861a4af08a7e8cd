#include "analysis/group.h"

#include "analysis/names.h"
#include "base/cxx_name.h"
#include "base/demangle.h"
#include "base/text.h"
#include "model/origin.h"

#include <ctype.h>
#include <string.h>

const char *const grouping_names[GROUP_COUNT] = {"function", "class",     "namespace",
                                                 "file",     "directory", "module"};

enum scope_kind { SCOPE_UNKNOWN, SCOPE_ENCLOSES_OTHERS, SCOPE_CLASS };

struct grouper {
    struct profile *profile;
    enum grouping grouping;
    struct map scopes; /* the pooled name of a scope -> scope_kind */
};

/* The part that names the function, or the function in which this one is local. */
static size_t function_part(const name_parts *parts)
{
    size_t part = 0;
    for (; part + 1 < parts->count && !parts->items[part].brackets[PARAMETERS].size; part++) {
        struct span next = parts->items[part + 1].word;
        if (is_closure(next) || starts_with(next.start, "lambda@") ||
            (part == 0 && span_is(parts->items[0].word, "main")))
            break;
    }
    return part;
}

static uint32_t *kind_of_scope(struct grouper *grouper, const name_parts *parts, size_t depth)
{
    const char *name = pool_take(&grouper->profile->strings, join_words(parts, 0, depth));
    return map_at(&grouper->scopes, (uintptr_t)name, 0);
}

static bool is_surely_member(const struct name_part *scope, const struct name_part *function)
{
    struct span parameters = function->brackets[PARAMETERS];
    struct span word = function->word;
    return spans_equal(scope->word, word) || *word.start == '~' || span_is(word, "operator()") ||
           span_is(word, "operator[]") || span_is(word, "operator=") ||
           span_is(word, "operator->") ||
           (parameters.size && parameters.start[parameters.size - 1] != ')');
}

/* A linkage name does not tell a class from a namespace, but what else is in the scope often does.
 */
static void learn_scopes(struct grouper *grouper, const name_parts *parts)
{
    size_t function = function_part(parts);
    for (size_t part = 0; part < function; part++) {
        const struct name_part *scope = &parts->items[part];
        uint32_t *kind = kind_of_scope(grouper, parts, part + 1);
        bool is_innermost = part + 1 == function;
        if (scope->brackets[TEMPLATE_ARGUMENTS].size ||
            (is_innermost && is_surely_member(scope, scope + 1)))
            *kind = SCOPE_CLASS;
        else if (!is_innermost && *kind == SCOPE_UNKNOWN)
            *kind = SCOPE_ENCLOSES_OTHERS;
    }
}

/* Where nothing else tells, a capital letter makes a class. */
static size_t namespace_depth(struct grouper *grouper, const name_parts *parts)
{
    size_t depth = 0;
    for (size_t function = function_part(parts); depth < function; depth++) {
        uint32_t kind = *kind_of_scope(grouper, parts, depth + 1);
        if (kind == SCOPE_CLASS ||
            (kind == SCOPE_UNKNOWN && isupper((unsigned char)*parts->items[depth].word.start)))
            break;
    }
    return depth;
}

static bool is_instantiation(const name_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].brackets[TEMPLATE_ARGUMENTS].size)
            return true;
    return false;
}

static name_parts parts_of(struct profile *profile, uint32_t function)
{
    const char *name = function_tidy_name(profile, function);
    return split_name(name == profile_function(profile, function)->key.name ? "" : name);
}

static char *name_by_scope(struct grouper *grouper, uint32_t function)
{
    name_parts parts = parts_of(grouper->profile, function);
    char *name = NULL;
    if (grouper->grouping != GROUP_FUNCTION) {
        size_t depth = grouper->grouping == GROUP_CLASS ? function_part(&parts)
                                                        : namespace_depth(grouper, &parts);
        name = depth ? join_words(&parts, 0, depth) : format_text("<global>");
    } else if (is_instantiation(&parts)) {
        name = join_words(&parts, 0, parts.count);
    }
    free(parts.items);
    return name;
}

/* NULL if the function stays as it is. */
static char *name_of_group(struct grouper *grouper, uint32_t number)
{
    const struct profile *profile = grouper->profile;
    const struct function *function = profile_function(profile, number);
    enum grouping grouping = grouper->grouping;
    if (function_is(function, FUNCTION_GROUP) || function_origin(profile, number) == ORIGIN_REMARK)
        return NULL;
    if (function->owner && grouping != GROUP_FUNCTION) {
        number = function->owner;
        function = profile_function(profile, number);
    }
    const char *module = base_name(profile_module(profile, function->module)->path);
    const char *file = function->key.file;
    if (grouping == GROUP_MODULE && *module)
        return format_text("%s", module);
    if (function_is(function, FUNCTION_STAND_IN) || grouping == GROUP_MODULE)
        return NULL;
    if (grouping == GROUP_FUNCTION)
        return name_by_scope(grouper, number);
    /* The C functions of libraries would drown the program's own in <global>. */
    bool in_library = function_origin(profile, number) == ORIGIN_LIBRARY;
    if (grouping == GROUP_CLASS || grouping == GROUP_NAMESPACE)
        return in_library && !is_mangled(function->key.name) ? format_text("<%s>", module)
                                                             : name_by_scope(grouper, number);
    if (!*file || in_library)
        return format_text("<%s>", *module ? module : "unknown");
    return grouping == GROUP_FILE ? format_text("%s", file) : directory_name(file);
}

static uint32_t join_group(struct grouper *grouper, uint32_t number, char *name)
{
    struct profile *profile = grouper->profile;
    struct function member = *profile_function(profile, number);
    bool is_template = grouper->grouping == GROUP_FUNCTION;
    struct function_key key = {
        .scope = profile->empty,
        .name = pool_take(&profile->strings, name),
        .file = is_template ? member.key.file : profile->empty,
        .twin = UINT32_MAX - grouper->grouping,
        .flags = FUNCTION_GROUP | (member.key.flags & FUNCTION_COUNTED),
    };
    uint32_t group = profile_add_function(profile, &key);
    struct function *row = profile_function(profile, group);
    if (!row->module && (is_template || grouper->grouping == GROUP_MODULE)) {
        row->module = member.module;
        row->line = is_template ? member.line : 0;
    }
    return group;
}

uint32_t *group_functions(struct profile *profile, enum grouping grouping)
{
    struct grouper grouper = {.profile = profile, .grouping = grouping};
    uint32_t count = (uint32_t)profile->functions.count;
    for (uint32_t number = 1; grouping == GROUP_NAMESPACE && number < count; number++) {
        name_parts parts = parts_of(profile, number);
        learn_scopes(&grouper, &parts);
        free(parts.items);
    }
    uint32_t *groups = allocate(2 * (size_t)count, sizeof *groups);
    bool *in_use = allocate(2 * (size_t)count, sizeof *in_use);
    for (uint32_t number = 1; number < count; number++) {
        char *name = name_of_group(&grouper, number);
        groups[number] = name ? join_group(&grouper, number, name) : number;
        in_use[groups[number]] |= name != NULL;
    }
    for (uint32_t number = count; number < profile->functions.count; number++)
        groups[number] = number;
    name_groups(profile, in_use);
    free(in_use);
    map_free(&grouper.scopes);
    return groups;
}
