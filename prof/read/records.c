#include "read/records.h"

#include "abi/tables.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { BUILD_ID_SIZE_LIMIT = 256 };

/* A count, a time or a size. No run comes near 2^63 of any. */
static int64_t field_amount(struct cursor *record)
{
    uint64_t amount = field_number(record);
    record->failed |= amount > INT64_MAX;
    return (int64_t)amount;
}

static const char *field_text(struct reading *reading, struct cursor *record)
{
    struct cursor text = field_bytes(record);
    record->failed |= text.left > STRING_SIZE_LIMIT;
    return pool_add_bytes(&reading->profile->strings, text.next, record->failed ? 0 : text.left);
}

static const char *field_build_id(struct reading *reading, struct cursor *record)
{
    struct cursor id = field_bytes(record);
    record->failed |= id.left > BUILD_ID_SIZE_LIMIT;
    return pool_take(&reading->profile->strings,
                     hexadecimal(id.next, record->failed ? 0 : id.left));
}

static bool well_formed(const struct cursor *record, struct error *error)
{
    return !record->failed || FAIL(error, "a record is malformed, or a field is past its limit");
}

bool reading_fills_tree(const struct reading *reading)
{
    return profile_current_process(reading->profile)->recording & PROF_RECORDED_TREE &&
           !reading->profile->selection.no_tree;
}

static bool read_process(struct reading *reading, struct cursor *record, struct error *error)
{
    struct process *process = profile_current_process(reading->profile);
    process->pid = field_number(record);
    process->parent_pid = field_number(record);
    process->program = field_text(reading, record);
    process->host = field_text(reading, record);
    process->rank = field_amount(record) - 1;
    process->start = field_number(record);
    process->duration = field_amount(record);
    process->ending = field_number(record);
    process->signal = field_number(record);
    process->snapshot = field_number(record);
    process->recording = field_number(record);
    reading->has_process = true;
    return well_formed(record, error);
}

static bool read_clock(struct reading *reading, struct cursor *record, struct error *error)
{
    struct process *process = profile_current_process(reading->profile);
    process->clock = field_number(record);
    process->engine = field_number(record);
    process->rate = field_number(record);
    process->user_time = field_amount(record);
    process->system_time = field_amount(record);
    process->threads_seen = field_number(record);
    return well_formed(record, error);
}

/* Libraries go by their file names, unless two of one process share a name. */
static uint32_t add_library(struct reading *reading, struct module *module)
{
    struct profile *profile = reading->profile;
    const char *name = pool_add(&profile->strings, base_name(module->path));
    uint32_t *first = map_at(&reading->scopes, (uintptr_t)name, 0);
    bool taken = *first && profile_module(profile, *first)->path != module->path;
    module->scope = taken ? module->path : name;
    uint32_t number = profile_add_module(profile, module);
    if (!*first)
        *first = number;
    return number;
}

static bool read_module(struct reading *reading, struct cursor *record, struct error *error)
{
    struct module module = {.scope = reading->profile->empty};
    uint64_t number = field_number(record);
    module.path = field_text(reading, record);
    module.build_id = field_build_id(reading, record);
    module.flags = (uint32_t)field_number(record);
    uint64_t bias = field_number(record);
    module.low_address = field_number(record) - bias;
    module.end_address = field_number(record) - bias;
    module.file_size = field_number(record);
    module.file_time = field_number(record);
    if (!well_formed(record, error))
        return false;
    if (!number || map_get(&reading->modules, number, 0))
        return FAIL(error, "module number %" PRIu64 " is not free", number);
    uint32_t added = module.flags & PROF_MODULE_PROGRAM
                         ? profile_add_module(reading->profile, &module)
                         : add_library(reading, &module);
    *map_at(&reading->modules, number, 0) = added;
    return true;
}

static bool find_module(const struct reading *reading, uint64_t number, uint32_t *module,
                        struct error *error)
{
    *module = map_get(&reading->modules, number, 0);
    return *module || !number || FAIL(error, "there is no module %" PRIu64, number);
}

static bool read_function(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t module_number = field_number(record);
    uint64_t index = field_number(record);
    const char *name = field_text(reading, record);
    const char *file = field_text(reading, record);
    uint64_t line = field_number(record);
    uint64_t flags = field_number(record);
    uint32_t owner = (uint32_t)field_number(record);
    int64_t calls = field_amount(record);
    uint32_t module;
    if (!well_formed(record, error) || !find_module(reading, module_number, &module, error))
        return false;
    uint32_t function = profile_source_function(reading->profile, module, name, file, line, flags);
    *map_at(&reading->functions, module_number, index) = function;
    if (flags & PROF_FUNCTION_MARK)
        *map_at(&reading->owners, module_number, index) = owner;
    profile_add_calls(reading->profile, function, calls);
    reading->has_data = true;
    return true;
}

static bool read_thread(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t number = field_number(record);
    uint64_t id = field_number(record);
    const char *name = field_text(reading, record);
    uint64_t stands_for = field_number(record);
    int64_t cpu_time = field_amount(record);
    if (!well_formed(record, error))
        return false;
    uint32_t index = profile_add_thread(reading->profile, number, id, name);
    reading->profile->threads.items[index].stands_for = stands_for;
    reading->profile->threads.items[index].cpu_time = cpu_time;
    *map_at(&reading->threads, number, 0) = index + 1;
    return true;
}

/* Where in the model a record's thread and node are. */
struct context {
    struct thread *thread; /* NULL if the record names none */
    bool selected;
    bool has_node;
    uint32_t node;
};

static uint32_t find_node(const struct reading *reading, uint64_t number)
{
    return number - 1 < reading->nodes.count ? reading->nodes.items[number - 1]
                                             : map_get(&reading->other_nodes, number, 0);
}

static void note_node(struct reading *reading, uint64_t number, uint32_t node)
{
    if (number == reading->nodes.count + 1)
        *LIST_APPEND(&reading->nodes) = node + 1;
    else
        *map_at(&reading->other_nodes, number, 0) = node + 1;
}

static bool find_context(const struct reading *reading, uint64_t thread_number,
                         uint64_t node_number, struct context *context, struct error *error)
{
    const struct profile *profile = reading->profile;
    uint32_t thread = map_get(&reading->threads, thread_number, 0);
    if (thread_number && !thread)
        return FAIL(error, "there is no thread %" PRIu64, thread_number);
    *context = (struct context){.selected = !profile->selection.thread};
    if (thread) {
        context->thread = &profile->threads.items[thread - 1];
        context->selected = context->thread->selected;
        context->node = context->thread->root;
    }
    if (!node_number || !context->selected || !reading_fills_tree(reading))
        return true;
    uint32_t node = find_node(reading, node_number);
    if (!node)
        return FAIL(error, "there is no node %" PRIu64, node_number);
    context->node = node - 1;
    context->has_node = true;
    return true;
}

/* A mark's owner may come after it in the file, so it is looked up on use. */
static uint32_t find_owner(const struct reading *reading, uint64_t module, uint64_t index)
{
    uint32_t owner = map_get(&reading->owners, module, index);
    if (!owner)
        return 0;
    uint32_t function = map_get(&reading->functions, module, owner - 1);
    profile_function(reading->profile, map_get(&reading->functions, module, index))->owner =
        function;
    return function;
}

static bool read_node(struct reading *reading, struct cursor *record, struct error *error)
{
    if (!reading_fills_tree(reading))
        return true;
    uint64_t number = field_number(record);
    uint64_t parent = field_number(record);
    uint64_t thread = field_number(record);
    bool overflow = field_number(record) != PROF_NODE_FUNCTION;
    uint64_t module = field_number(record);
    uint64_t index = field_number(record);
    int64_t calls = field_amount(record);
    struct context context;
    if (!well_formed(record, error) || !find_context(reading, thread, parent, &context, error))
        return false;
    if (!context.selected) {
        note_node(reading, number, TREE_ROOT);
        return true;
    }
    uint32_t function = overflow ? profile_stand_in(reading->profile, "overflow")
                                 : map_get(&reading->functions, module, index);
    if (!function)
        return FAIL(error, "module %" PRIu64 " has no function %" PRIu64, module, index);
    uint32_t node = tree_child(&reading->profile->tree, context.node, function);
    tree_add_calls(&reading->profile->tree, node, calls);
    note_node(reading, number, node);
    return true;
}

static void add_to_tree(struct tree *tree, const struct context *context,
                        const struct placement *place, int64_t time)
{
    uint32_t node = context->node;
    bool is_leaf = !place->probed || !context->has_node;
    if (is_leaf && tree_node(tree, node)->function != place->machine_function)
        node = tree_child(tree, node, place->machine_function);
    tree_node(tree, node)->self.amount += time;
}

static bool read_sample(struct reading *reading, struct cursor *record, struct error *error)
{
    struct hit hit;
    uint64_t thread = field_number(record);
    uint64_t node = field_number(record);
    uint64_t module = field_number(record);
    hit.address = field_number(record);
    uint64_t mark_module = field_number(record);
    uint64_t mark_index = field_number(record);
    hit.count = field_amount(record);
    hit.time = field_amount(record);
    struct context context;
    if (!well_formed(record, error) || !find_module(reading, module, &hit.module, error) ||
        !find_context(reading, thread, node, &context, error))
        return false;
    if (!context.selected)
        return true;
    hit.mark = mark_module ? map_get(&reading->functions, mark_module, mark_index) : 0;
    hit.mark_owner = hit.mark ? find_owner(reading, mark_module, mark_index) : 0;
    struct placement place = images_add_hit(reading->images, &hit);
    if (context.thread)
        context.thread->time += hit.time;
    if (reading_fills_tree(reading))
        add_to_tree(&reading->profile->tree, &context, &place, hit.time);
    reading->has_data = true;
    return true;
}

static bool read_allocation(struct reading *reading, struct cursor *record, struct error *error)
{
    if (!reading_fills_tree(reading))
        return true;
    struct heap_use use;
    uint64_t thread = field_number(record);
    uint64_t node = field_number(record);
    const char *type = field_text(reading, record);
    use.allocations = field_amount(record);
    use.bytes = field_amount(record);
    use.live_allocations = field_amount(record);
    use.live_bytes = field_amount(record);
    struct context context;
    if (!well_formed(record, error) || !find_context(reading, thread, node, &context, error))
        return false;
    if (!context.selected)
        return true;
    struct tree *tree = &reading->profile->tree;
    if (!context.has_node)
        context.node =
            tree_child(tree, context.node, profile_stand_in(reading->profile, "uninstrumented"));
    tree_add_allocation(tree, context.node, type, use);
    reading->has_data = true;
    return true;
}

static bool read_loss(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t kind = field_number(record);
    int64_t amount = field_amount(record);
    const char *explanation = field_text(reading, record);
    if (!well_formed(record, error))
        return false;
    if (kind == PROF_LOSS_UNSAMPLED_TIME)
        reading->unsampled_time += amount;
    profile_add_loss(reading->profile, kind, amount,
                     *explanation ? explanation : "some data was not recorded");
    return true;
}

bool is_profile_chunk(uint32_t type)
{
    return type >= PROF_CHUNK_PROCESS && type <= PROF_CHUNK_LOSSES;
}

bool read_record(struct reading *reading, uint32_t type, struct cursor *record, struct error *error)
{
    static bool (*const readers[])(struct reading *, struct cursor *, struct error *) = {
        [PROF_CHUNK_PROCESS] = read_process, [PROF_CHUNK_CLOCK] = read_clock,
        [PROF_CHUNK_MODULES] = read_module,  [PROF_CHUNK_FUNCTIONS] = read_function,
        [PROF_CHUNK_THREADS] = read_thread,  [PROF_CHUNK_NODES] = read_node,
        [PROF_CHUNK_SAMPLES] = read_sample,  [PROF_CHUNK_ALLOCATIONS] = read_allocation,
        [PROF_CHUNK_LOSSES] = read_loss,
    };
    if (type != PROF_CHUNK_PROCESS && !reading->has_process)
        return FAIL(error, "the description of the process is missing");
    return well_formed(record, error) && readers[type](reading, record, error);
}

void reading_free(struct reading *reading)
{
    map_free(&reading->modules);
    map_free(&reading->scopes);
    map_free(&reading->functions);
    map_free(&reading->owners);
    map_free(&reading->threads);
    free(reading->nodes.items);
    map_free(&reading->other_nodes);
}
