#include "analysis/match.h"

#include "analysis/names.h"
#include "base/cxx_name.h"
#include "base/demangle.h"
#include "base/text.h"
#include "model/locks.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum { OFFER_COUNT = 3, COMPARED_SIZE_LIMIT = 128 };

/* The ways to read a pattern. The first by which it matches any function counts. */
enum reading { AS_SHOWN, AS_WHOLE_NAME, AS_END_OF_NAME, AS_GLOB, READING_COUNT };

struct pattern {
    char *file; /* or NULL */
    const char *name;
    enum reading reading;
};

static bool text_matches(const struct pattern *pattern, const char *text)
{
    if (pattern->reading == AS_GLOB)
        return fnmatch(pattern->name, text, 0) == 0;
    if (pattern->reading != AS_END_OF_NAME)
        return strcmp(pattern->name, text) == 0;
    size_t size = strlen(pattern->name) + strlen("::");
    const char *end = strlen(text) > size ? text + strlen(text) - size : "";
    return starts_with(end, "::") && strcmp(end + strlen("::"), pattern->name) == 0;
}

/* With everything, without its parameters, and without template arguments too. */
static bool any_form_matches(const struct pattern *pattern, const char *name)
{
    name_parts parts = split_name(name);
    const char *parameters = parts.items[parts.count - 1].brackets[PARAMETERS].start;
    char *qualified = format_text("%.*s", (int)(parameters - name), name);
    char *plain = join_words(&parts, 0, parts.count);
    bool matches = text_matches(pattern, name) || text_matches(pattern, qualified) ||
                   text_matches(pattern, plain);
    free(plain);
    free(qualified);
    free(parts.items);
    return matches;
}

static bool linkage_name_matches(const struct pattern *pattern, const char *name)
{
    if (!is_mangled(name) || is_mangled(pattern->name))
        return text_matches(pattern, name);
    char *full = demangle(name);
    char *without_result = demangle_without_result(name);
    bool matches = text_matches(pattern, full) || any_form_matches(pattern, without_result);
    free(full);
    free(without_result);
    return matches;
}

/* The flat profile lists a function's aliases behind it. */
static bool is_shown_with_aliases(const struct function *function, const char *text)
{
    size_t size = strlen(function->key.name);
    return function->aliases && starts_with(text, function->key.name) &&
           starts_with(text + size, ", ") && starts_with(text + size + 2, function->aliases[0]);
}

static bool is_shown_as(struct profile *profile, const struct pattern *pattern, uint32_t function)
{
    return is_shown_with_aliases(profile_function(profile, function), pattern->name) ||
           text_matches(pattern, function_name(profile, function)) ||
           text_matches(pattern, function_short_name(profile, function));
}

static bool function_matches(struct profile *profile, const struct pattern *pattern,
                             uint32_t number)
{
    const struct function *function = profile_function(profile, number);
    if (function_is(function, FUNCTION_LOCK) || lock_role_of(function) != ROLE_COUNT)
        return false;
    if (pattern->file && fnmatch(pattern->file, function->key.file, 0) != 0 &&
        fnmatch(pattern->file, base_name(function->key.file), 0) != 0)
        return false;
    if (pattern->reading == AS_SHOWN)
        return is_shown_as(profile, pattern, number);
    for (const char *const *alias = function->aliases; alias && *alias; alias++)
        if (linkage_name_matches(pattern, *alias))
            return true;
    return linkage_name_matches(pattern, function->key.name) ||
           (is_mangled(function->key.name) &&
            any_form_matches(pattern, function_tidy_name(profile, number))) ||
           (pattern->reading == AS_GLOB && is_shown_as(profile, pattern, number));
}

static bool mark_matches(struct profile *profile, struct pattern pattern, bool *flags)
{
    bool any = false;
    for (pattern.reading = AS_SHOWN; !any && pattern.reading < READING_COUNT; pattern.reading++)
        for (uint32_t function = 1; function < profile->functions.count; function++)
            any |= flags[function] = function_matches(profile, &pattern, function);
    return any;
}

static bool mark_in_file(struct profile *profile, const char *text, bool *flags)
{
    const char *colon = strchr(text, ':');
    if (!colon || colon[1] == ':')
        return false;
    struct pattern pattern = {format_text("%.*s", (int)(colon - text), text), colon + 1, AS_SHOWN};
    bool any = mark_matches(profile, pattern, flags);
    free(pattern.file);
    return any;
}

static size_t smallest(size_t left, size_t right)
{
    return left < right ? left : right;
}

/* The edit distance, ignoring letter case. */
static size_t distance(const char *left, const char *right)
{
    size_t left_size = strnlen(left, COMPARED_SIZE_LIMIT);
    size_t right_size = strnlen(right, COMPARED_SIZE_LIMIT);
    size_t row[COMPARED_SIZE_LIMIT + 1];
    for (size_t j = 0; j <= right_size; j++)
        row[j] = j;
    for (size_t i = 1; i <= left_size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= right_size; j++) {
            bool same = tolower((unsigned char)left[i - 1]) == tolower((unsigned char)right[j - 1]);
            size_t best = smallest(diagonal + !same, 1 + smallest(row[j], row[j - 1]));
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[right_size];
}

struct offer {
    const char *name;
    size_t distance;
};

static int compare_offers(const void *left_item, const void *right_item)
{
    const struct offer *left = left_item;
    const struct offer *right = right_item;
    return left->distance != right->distance ? COMPARE(left->distance, right->distance)
                                             : strcmp(left->name, right->name);
}

static struct offer make_offer(struct profile *profile, uint32_t function, const char *pattern)
{
    const char *name = function_short_name(profile, function);
    const char *colon = strrchr(name, ':');
    size_t nearest = smallest(distance(pattern, name), distance(pattern, colon ? colon + 1 : name));
    return (struct offer){name, strcasestr(name, pattern) ? smallest(nearest, 2) : nearest};
}

static void offer_near_names(struct profile *profile, const char *pattern, struct error *error)
{
    LIST(struct offer) offers = {0};
    for (uint32_t function = 1; function < profile->functions.count; function++)
        if (!function_is(profile_function(profile, function), FUNCTION_STAND_IN))
            *LIST_APPEND(&offers) = make_offer(profile, function, pattern);
    LIST_SORT(&offers, compare_offers);
    error_set(error, "no function that ran matches '%s'", pattern);
    for (size_t i = 0; i < offers.count && i < OFFER_COUNT; i++)
        error_set(error, "%s%s%s", error->text, i ? ", " : "; the nearest names are ",
                  offers.items[i].name);
    free(offers.items);
}

bool *match_functions(struct profile *profile, const char *pattern, struct error *error)
{
    bool *flags = allocate(profile->functions.count, sizeof *flags);
    if (mark_matches(profile, (struct pattern){.name = pattern}, flags) ||
        mark_in_file(profile, pattern, flags) || profile->is_base)
        return flags;
    free(flags);
    offer_near_names(profile, pattern, error);
    return NULL;
}

static bool tree_has_any(const struct tree *tree, const bool *functions)
{
    for (uint32_t node = 1; node < tree_size(tree); node++)
        if (functions[tree_node(tree, node)->function])
            return true;
    return false;
}

static bool was_in_tree(const struct profile *profile, const bool *functions)
{
    for (uint32_t function = 1; function < profile->functions.count; function++)
        if (functions[function] &&
            function_is(profile_function(profile, function), FUNCTION_IN_TREE))
            return true;
    return false;
}

static void explain_absence(const struct profile *profile, const bool *functions,
                            const char *pattern, struct error *error)
{
    bool called = false;
    for (uint32_t function = 1; function < profile->functions.count; function++)
        called |= functions[function] && profile_function(profile, function)->calls;
    if (was_in_tree(profile, functions))
        error_set(error, "'%s' is in the call tree, but not in what the options before it left",
                  pattern);
    else if (profile->selection.thread)
        error_set(error, "'%s' is not in the call tree of thread %s", pattern,
                  profile->selection.thread);
    else if (profile->interval)
        error_set(error, "'%s' is not in the call tree of the interval", pattern);
    else if (called && profile->recorded & PROF_RECORDED_TREE)
        error_set(error,
                  "'%s' was called, but is not in the call tree: it was inlined and has no probe. "
                  "Rebuild with --prof-probes='%s' or --prof-probes=all",
                  pattern, pattern);
    else
        error_set(error, "'%s' is not in the call tree: no sample met it%s", pattern,
                  called ? ". PROFOPTS=tree records calls too" : "");
}

static bool any_called(const struct callers *callers, const bool *functions)
{
    for (size_t i = 0; i < callers->edges.count; i++) {
        const struct call_edge *edge = &callers->edges.items[i];
        if (edge->caller && functions[edge->callee] &&
            callers_find(callers, edge->caller, edge->callee))
            return true;
    }
    return false;
}

bool *match_called(struct profile *profile, const struct tree *tree, const struct callers *callers,
                   const char *pattern, struct error *error)
{
    bool *functions = match_functions(profile, pattern, error);
    if (!functions || profile->is_base || any_called(callers, functions) ||
        (profile->base ? was_in_tree(profile, functions) : tree_has_any(tree, functions)))
        return functions;
    explain_absence(profile, functions, pattern, error);
    free(functions);
    return NULL;
}

bool *match_in_tree(struct profile *profile, const struct tree *tree, const char *pattern,
                    struct error *error)
{
    return match_called(profile, tree, &(struct callers){0}, pattern, error);
}
