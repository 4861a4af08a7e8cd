#include "analysis/names.h"

#include "analysis/shorten.h"
#include "base/cxx_name.h"
#include "base/demangle.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

struct lambdas {
    struct profile *profile;
    struct map by_type; /* the pooled name of a closure type -> its operator() */
};

static uintptr_t key_of_type(struct lambdas *lambdas, struct span type)
{
    return (uintptr_t)pool_add_bytes(&lambdas->profile->strings, type.start, (size_t)type.size);
}

static void note_if_lambda(struct lambdas *lambdas, uint32_t function, const char *name)
{
    name_parts parts = split_name(name);
    const struct name_part *last = &parts.items[parts.count - 1];
    if (parts.count > 1 && is_closure(last[-1].word) && span_is(last->word, "operator()") &&
        profile_function(lambdas->profile, function)->line) {
        struct span type = {name, (int)(last[-1].word.start - name) + last[-1].word.size};
        *map_at(&lambdas->by_type, key_of_type(lambdas, type), 0) = function;
    }
    free(parts.items);
}

static const char *name_by_place(struct span type, void *context)
{
    struct lambdas *lambdas = context;
    uint32_t number = map_get(&lambdas->by_type, key_of_type(lambdas, type), 0);
    if (!number)
        return NULL;
    const struct function *body = profile_function(lambdas->profile, number);
    return pool_take(&lambdas->profile->strings,
                     format_text("lambda@%s:%" PRIu32, base_name(body->key.file), body->line));
}

static void set_tidy_names(struct profile *profile)
{
    struct lambdas lambdas = {.profile = profile};
    char **names = allocate(profile->functions.count, sizeof *names);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const char *linkage_name = profile_function(profile, number)->key.name;
        if (!is_mangled(linkage_name))
            continue;
        names[number] = demangle_without_result(linkage_name);
        tidy_name(names[number]);
        note_if_lambda(&lambdas, number, names[number]);
    }
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        struct function *function = profile_function(profile, number);
        function->names.tidy =
            names[number] ? pool_take(&profile->strings,
                                      rename_closures(names[number], name_by_place, &lambdas))
                          : function->key.name;
        free(names[number]);
    }
    free((void *)names);
    map_free(&lambdas.by_type);
}

static bool has_figures(const struct function *function)
{
    return function->calls || function_self(function).amount ||
           function_is(function, FUNCTION_IN_TREE);
}

/* Which functions a profile lists besides these depends on the view, and must not change a name. */
static bool *find_those_that_ran(const struct profile *profile)
{
    bool *ran = allocate(profile->functions.count, sizeof *ran);
    for (uint32_t number = 1; number < profile->functions.count; number++)
        ran[number] = has_figures(profile_function(profile, number));
    for (uint32_t number = 1; profile->base && number < profile->base->functions.count; number++) {
        const struct function *before = profile_function(profile->base, number);
        ran[before->counterpart] |= has_figures(before);
    }
    return ran;
}

static bool is_scoped(const struct function *function)
{
    return is_mangled(function->key.name) ||
           (function_is(function, FUNCTION_GROUP) && strstr(function->key.name, "::"));
}

/* Names those that have no name yet among the rivals, which for NULL are all but groups. */
static void name_among(struct profile *profile, const bool *rivals)
{
    LIST(struct shortening) names = {0};
    struct map uses = {0};
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        if (rivals ? !rivals[number] : function_is(function, FUNCTION_GROUP))
            continue;
        *LIST_APPEND(&names) = (struct shortening){number, function->names.tidy, function->key.file,
                                                   .is_scoped = is_scoped(function)};
        ++*map_at(&uses, (uintptr_t)function->names.tidy, 0);
    }
    shorten_names(names.items, names.count);
    for (size_t i = 0; i < names.count; i++) {
        struct function_names *own = &profile_function(profile, names.items[i].function)->names;
        const char *brief = pool_take(&profile->strings, names.items[i].result);
        if (own->brief)
            continue;
        own->brief = brief;
        own->unique = map_get(&uses, (uintptr_t)own->tidy, 0) == 1 ? own->tidy : brief;
    }
    map_free(&uses);
    free(names.items);
}

static const struct function_names *names_of(struct profile *profile, uint32_t function)
{
    const struct function_names *names = &profile_function(profile, function)->names;
    if (!names->tidy)
        set_tidy_names(profile);
    if (!names->brief) {
        bool *ran = find_those_that_ran(profile);
        name_among(profile, ran);
        free(ran);
    }
    if (!names->brief)
        name_among(profile, NULL);
    return names;
}

const char *function_name(struct profile *profile, uint32_t function)
{
    return names_of(profile, function)->unique;
}

const char *function_short_name(struct profile *profile, uint32_t function)
{
    return names_of(profile, function)->brief;
}

const char *function_name_within(struct profile *profile, uint32_t function, size_t room)
{
    const struct function_names *names = names_of(profile, function);
    return strlen(names->unique) <= room ? names->unique : names->brief;
}

void name_groups(struct profile *profile, const bool *groups)
{
    for (uint32_t number = 1; number < profile->functions.count; number++)
        if (groups[number])
            profile_function(profile, number)->names.tidy =
                profile_function(profile, number)->key.name;
    name_among(profile, groups);
}

const char *function_tidy_name(struct profile *profile, uint32_t function)
{
    if (!profile_function(profile, function)->names.tidy)
        set_tidy_names(profile);
    return profile_function(profile, function)->names.tidy;
}
