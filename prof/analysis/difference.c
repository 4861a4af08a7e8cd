#include "analysis/difference.h"

#include "base/text.h"

enum { SEVERAL = -1 };

static const char *file_name(struct profile *profile, const struct function_key *key)
{
    return pool_add(&profile->strings, base_name(key->file));
}

/* Two checkouts spell a static's file differently, so statics are also known by name and the last
 * part of the path, where that is unique. */
static void index_statics(struct map *statics, struct profile *names, const struct profile *profile)
{
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        if (!function_is(function, FUNCTION_STATIC | FUNCTION_MARK))
            continue;
        uint32_t *known = map_at(statics, (uintptr_t)pool_add(&names->strings, function->key.name),
                                 (uintptr_t)file_name(names, &function->key));
        *known = *known ? (uint32_t)SEVERAL : number;
    }
}

static uint32_t find_counterpart(struct profile *profile, const struct function_key *key,
                                 const struct map *ours, const struct map *theirs)
{
    uint32_t found = profile_find_function(profile, key);
    if (found)
        return found;
    uintptr_t name = (uintptr_t)key->name;
    uintptr_t file = (uintptr_t)file_name(profile, key);
    found = map_get(ours, name, file);
    bool unique = found != (uint32_t)SEVERAL && map_get(theirs, name, file) != (uint32_t)SEVERAL;
    return found && unique ? found : profile_add_function(profile, key);
}

static void subtract_time(struct weight *time, struct weight base)
{
    base.base = -base.amount;
    weight_subtract(time, base);
}

/* Also sets the counterpart of each of the base's functions. */
static void subtract_functions(struct profile *profile, struct profile *base)
{
    struct map ours = {0};
    struct map theirs = {0};
    index_statics(&ours, profile, profile);
    index_statics(&theirs, profile, base);
    for (uint32_t number = 1; number < base->functions.count; number++) {
        struct function *from = profile_function(base, number);
        struct function_key key = from->key;
        key.scope = pool_add(&profile->strings, key.scope);
        key.name = pool_add(&profile->strings, key.name);
        key.file = pool_add(&profile->strings, key.file);
        key.flags &= ~FUNCTION_HAS_ADDRESS;
        from->counterpart = find_counterpart(profile, &key, &ours, &theirs);
        struct function *to = profile_function(profile, from->counterpart);
        to->key.flags |= key.flags & (FUNCTION_COUNTED | FUNCTION_INCOMPLETE);
        to->calls -= from->calls;
        for (int rule = 0; rule < RULE_COUNT; rule++)
            subtract_time(&to->time[rule], from->time[rule]);
    }
    map_free(&ours);
    map_free(&theirs);
}

static void subtract_node(struct profile *profile, struct tree *tree, uint32_t node,
                          const struct tree *base, uint32_t original)
{
    const struct node *from = tree_node(base, original);
    tree_node(tree, node)->counted |= from->counted;
    tree_node(tree, node)->inlined |= from->inlined;
    tree_node(tree, node)->calls -= from->calls;
    subtract_time(&tree_node(tree, node)->self, from->self);
    for (uint32_t item = from->first_allocation; item;) {
        const struct allocation *allocation = &base->allocations.items[item - 1];
        tree_add_allocation(tree, node, pool_add(&profile->strings, allocation->type),
                            heap_use_negated(allocation->use));
        item = allocation->next;
    }
}

/* With `wanted`, only the nodes that it flags, whose parents it must flag too. */
static void copy_tree(struct tree *result, const struct tree *source, const bool *wanted)
{
    tree_init(result);
    tree_add_own(result, TREE_ROOT, source, TREE_ROOT);
    uint32_t *places = allocate(tree_size(source), sizeof *places);
    for (uint32_t node = 1; node < tree_size(source); node++)
        if (!wanted || wanted[node])
            places[node] =
                tree_merge(result, places[tree_node(source, node)->parent], source, node);
    free(places);
}

static bool *find_changes(const struct tree *tree)
{
    bool *changed = allocate(tree_size(tree), sizeof *changed);
    for (size_t i = 0; i < tree->allocations.count; i++) {
        const struct allocation *allocation = &tree->allocations.items[i];
        changed[allocation->node] |= !heap_use_is_empty(allocation->use);
    }
    for (uint32_t number = tree_size(tree) - 1; number > TREE_ROOT; number--) {
        const struct node *node = tree_node(tree, number);
        changed[number] |= node->calls || node->self.amount;
        changed[node->parent] |= changed[number];
    }
    return changed;
}

static void subtract_tree(struct profile *profile, struct tree *tree, const struct tree *base)
{
    struct tree difference;
    copy_tree(&difference, tree, NULL);
    tree_free(tree);
    uint32_t *places = allocate(tree_size(base), sizeof *places);
    for (uint32_t node = 0; node < tree_size(base); node++) {
        const struct node *from = tree_node(base, node);
        if (node != TREE_ROOT)
            places[node] = tree_child(&difference, places[from->parent],
                                      profile_function(profile->base, from->function)->counterpart);
        subtract_node(profile, &difference, places[node], base, node);
    }
    free(places);
    tree_finish(&difference);
    bool *changed = find_changes(&difference);
    copy_tree(tree, &difference, changed);
    free(changed);
    tree_free(&difference);
    tree_finish(tree);
}

/* Where a line of the base is now, given that edits above its function have moved it. */
static uint32_t moved_line(const struct profile *profile, uint32_t function, uint32_t line)
{
    const struct function *before = profile_function(profile->base, function);
    const struct function *now = profile_function(profile, before->counterpart);
    if (!before->line || !now->line || line < before->line)
        return line;
    return line - before->line + now->line;
}

static void subtract_lines(struct profile *profile)
{
    const struct profile *base = profile->base;
    for (size_t i = 0; i < base->lines.count; i++) {
        const struct source_line *line = &base->lines.items[i];
        struct line_key key = {
            .function = profile_function(base, line->key.function)->counterpart,
            .callee = profile_function(base, line->key.callee)->counterpart,
            .file = pool_add(&profile->strings, line->key.file),
            .number = moved_line(profile, line->key.function, line->key.number),
        };
        line_subtract(profile_line(profile, key), line);
    }
}

static void subtract_call_sites(struct profile *profile)
{
    const struct profile *base = profile->base;
    for (size_t i = 0; i < base->call_sites.count; i++) {
        struct call_site site = base->call_sites.items[i];
        site.file = pool_add(&profile->strings, site.file);
        site.line = moved_line(profile, site.caller, site.line);
        site.caller = profile_function(base, site.caller)->counterpart;
        site.callee = profile_function(base, site.callee)->counterpart;
        site.calls = -site.calls;
        profile_add_call_site(profile, site);
    }
}

void subtract_profile(struct profile *profile, struct profile *base)
{
    base->is_base = true;
    profile->base = base;
    profile->total_time -= base->total_time;
    subtract_functions(profile, base);
    subtract_tree(profile, &profile->tree, &base->tree);
    subtract_tree(profile, &profile->locks, &base->locks);
    subtract_lines(profile);
    subtract_call_sites(profile);
    if (profile->selection.spread)
        spread_subtract_base(profile);
}
