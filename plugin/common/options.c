#include "common/options.h"

#include "common/memory.h"
#include "common/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct globs {
    char **patterns;
    size_t count;
};

struct prof_options {
    enum prof_probing probing;
    struct globs probed;
    struct globs excluded;
    struct globs allocator_prefixes;
    char *message;
};

struct prof_options *prof_options_create(void)
{
    struct prof_options *options = prof_allocate(1, sizeof *options);
    options->probing = PROF_PROBING_CALLS;
    return options;
}

static void clear_globs(struct globs *globs)
{
    for (size_t i = 0; i < globs->count; i++)
        free(globs->patterns[i]);
    free(globs->patterns);
    *globs = (struct globs){0};
}

void prof_options_destroy(struct prof_options *options)
{
    clear_globs(&options->probed);
    clear_globs(&options->excluded);
    clear_globs(&options->allocator_prefixes);
    free(options->message);
    free(options);
}

static bool has_empty_item(const char *list)
{
    return !*list || *list == ',' || list[strlen(list) - 1] == ',' || strstr(list, ",,");
}

static void add_globs(struct globs *globs, const char *list)
{
    while (*list) {
        size_t length = strcspn(list, ",");
        PROF_APPEND(globs->patterns, globs->count, prof_require(strndup(list, length)));
        list += length + (list[length] == ',');
    }
}

static void set_probes(struct prof_options *options, const char *value)
{
    bool none = strcmp(value, "none") == 0;
    if (none || strcmp(value, "calls") == 0) {
        options->probing = none ? PROF_PROBING_NONE : PROF_PROBING_CALLS;
        clear_globs(&options->probed);
        return;
    }
    options->probing = PROF_PROBING_SOURCE;
    add_globs(&options->probed, strcmp(value, "all") == 0 ? "*" : value);
}

/* Returns what follows the prefix, or null. */
static const char *after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static const char *without(const char *text, const char *prefix)
{
    const char *rest = after(text, prefix);
    return rest ? rest : text;
}

static const char *refuse(struct prof_options *options, const char *problem, const char *argument)
{
    free(options->message);
    options->message = prof_format("%s '%s'; use --prof-probes=calls|all|none|GLOB[,GLOB], "
                                   "--prof-exclude=GLOB[,GLOB] or --prof-allocator=PREFIX[,PREFIX]",
                                   problem, argument);
    return options->message;
}

static const char prefix_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_,";

const char *prof_options_apply(struct prof_options *options, const char *argument)
{
    const char *option = without(without(argument, "--"), "prof-");
    const char *probes = after(option, "probes=");
    const char *exclude = after(option, "exclude=");
    const char *allocator = after(option, "allocator=");
    const char *value = probes ? probes : exclude;
    if (!value && !allocator)
        return refuse(options, "unknown option", argument);
    if (has_empty_item(value ? value : allocator))
        return refuse(options, "empty value in", argument);
    if (allocator && allocator[strspn(allocator, prefix_characters)])
        return refuse(options, "not the start of a function's name in", argument);

    if (probes)
        set_probes(options, probes);
    else if (exclude)
        add_globs(&options->excluded, exclude);
    else
        add_globs(&options->allocator_prefixes, allocator);
    return NULL;
}

enum prof_probing prof_options_probing(const struct prof_options *options)
{
    return options->probing;
}

const char *prof_options_allocator_prefix(const struct prof_options *options, size_t index)
{
    static const char *const known[] = {"je_", "mi_", "tc_"};
    const size_t known_count = sizeof known / sizeof *known;
    if (index < known_count)
        return known[index];
    index -= known_count;
    return index < options->allocator_prefixes.count ? options->allocator_prefixes.patterns[index]
                                                     : NULL;
}

static bool matches(const char *pattern, const char *text)
{
    return text && fnmatch(pattern, text, 0) == 0;
}

/* A file matches by its whole path or by any tail of it. A pattern with neither a dot nor a slash
 * is taken for a function's, so that "test*" does not select all that lies below a "tests" folder.
 */
static bool matches_file(const char *pattern, const char *path)
{
    if (!path || !strpbrk(pattern, "./"))
        return false;
    pattern = without(pattern, "./");
    if (matches(pattern, path))
        return true;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (matches(pattern, slash + 1))
            return true;
    return false;
}

static bool selects(const struct globs *globs, const struct prof_names *names)
{
    for (size_t i = 0; i < globs->count; i++) {
        const char *pattern = globs->patterns[i];
        /* A mangled name has the names of its parameters' types, so only the whole of it counts. */
        if (matches(pattern, names->qualified) || strcmp(pattern, names->linkage) == 0 ||
            matches_file(pattern, names->file))
            return true;
    }
    return false;
}

bool prof_options_exclude(const struct prof_options *options, const struct prof_names *names)
{
    return selects(&options->excluded, names);
}

bool prof_options_probe_source(const struct prof_options *options, const struct prof_names *names)
{
    return selects(&options->probed, names);
}
