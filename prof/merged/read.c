#include "merged/merged.h"
#include "merged/schema.h"
#include "read/container.h"
#include "read/reading.h"

#include <inttypes.h>
#include <string.h>

/* From the file's numbers to the model's. Item 0 is 0. */
typedef LIST(uint32_t) numbering;

struct merging {
    struct profile *profile;
    struct totals totals;
    size_t first_process;
    numbering modules, functions, nodes, lock_nodes;
    numbering owners; /* of each function, by the file's number, which may lie ahead */
};

bool is_merged(const unsigned char *head, size_t size)
{
    return container_kind(head, size) == PROF_FILE_MERGED;
}

static bool translate(const numbering *numbers, uint32_t *number)
{
    if (*number >= numbers->count)
        return false;
    *number = numbers->items[*number];
    return true;
}

static struct weight selected(const struct merging *merging, struct weight time)
{
    return weight_part(time, merging->profile->selection.part);
}

static bool add_thread(struct merging *merging, struct thread *thread)
{
    struct profile *profile = merging->profile;
    if (thread->process >= profile->processes.count - merging->first_process)
        return false;
    thread->process += (uint32_t)merging->first_process;
    thread->selected = true;
    *LIST_APPEND(&profile->threads) = *thread;
    return true;
}

static bool add_module(struct merging *merging, struct module *module)
{
    module->flags |= MODULE_NAMED;
    *LIST_APPEND(&merging->modules) = profile_add_module(merging->profile, module);
    return true;
}

static bool add_function(struct merging *merging, struct function *stored)
{
    struct profile *profile = merging->profile;
    if (profile->processes.count == merging->first_process ||
        !translate(&merging->modules, &stored->module))
        return false;
    uint32_t number = profile_add_function(profile, &stored->key);
    struct function *function = profile_function(profile, number);
    if (!function->module) {
        function->module = stored->module;
        function->line = stored->line;
        function->address = stored->address;
    }
    function->calls += stored->calls;
    if (!merging->totals.has_caller_rule)
        stored->time[RULE_CALLER] = function_self(stored);
    for (int rule = 0; rule < RULE_COUNT; rule++)
        weight_add(&function->time[rule], selected(merging, stored->time[rule]));
    profile->total_time += selected(merging, function_self(stored)).amount;
    *LIST_APPEND(&merging->functions) = number;
    *LIST_APPEND(&merging->owners) = stored->owner;
    return true;
}

static bool add_alias(struct merging *merging, struct alias *alias)
{
    enum { ALIAS_LIMIT = 1000 };
    if (!alias->function || !translate(&merging->functions, &alias->function))
        return false;
    struct function *function = profile_function(merging->profile, alias->function);
    size_t count = 0;
    for (; function->aliases && function->aliases[count]; count++)
        if (function->aliases[count] == alias->name || count == ALIAS_LIMIT)
            return true;
    const char **names = reallocate((void *)function->aliases, count + 2, sizeof *names);
    names[count] = alias->name;
    names[count + 1] = NULL;
    function->aliases = names;
    return true;
}

static bool add_node(struct merging *merging, struct tree *tree, numbering *nodes,
                     struct node *stored)
{
    if (!stored->function || !translate(&merging->functions, &stored->function) ||
        !translate(nodes, &stored->parent))
        return false;
    uint32_t node = tree_child(tree, stored->parent, stored->function);
    if (stored->counted)
        tree_add_calls(tree, node, stored->calls);
    tree_node(tree, node)->calls_incomplete |= stored->calls_incomplete;
    tree_node(tree, node)->inlined |= stored->inlined;
    weight_add(&tree_node(tree, node)->self, selected(merging, stored->self));
    *LIST_APPEND(nodes) = node;
    return true;
}

static bool add_allocation(struct merging *merging, struct allocation *stored)
{
    if (!stored->node || !translate(&merging->nodes, &stored->node))
        return false;
    tree_add_allocation(&merging->profile->tree, stored->node, stored->type, stored->use);
    return true;
}

static bool add_sample(struct merging *merging, struct stored_sample *stored)
{
    struct profile *profile = merging->profile;
    struct sample sample = stored->sample;
    uint32_t code = sample.function;
    if (code < merging->owners.count && merging->owners.items[code])
        code = merging->owners.items[code];
    if (!translate(&merging->modules, &sample.module) ||
        !translate(&merging->functions, &sample.function) || !translate(&merging->functions, &code))
        return false;
    profile_sample(profile, sample.module, sample.address, sample.function)->time += sample.time;
    if (stored->line) {
        struct line_key key = {.function = code, .file = stored->file, .number = stored->line};
        profile_line(profile, key)->self.amount += sample.time;
    }
    return true;
}

static bool add_call_site(struct merging *merging, struct call_site *site)
{
    if (!site->caller || !site->callee || !translate(&merging->functions, &site->caller) ||
        !translate(&merging->functions, &site->callee))
        return false;
    profile_add_call_site(merging->profile, *site);
    return true;
}

static bool add_line(struct merging *merging, struct source_line *line)
{
    if (!line->key.function || !translate(&merging->functions, &line->key.function) ||
        !translate(&merging->functions, &line->key.callee))
        return false;
    line->self = selected(merging, line->self);
    line->total = selected(merging, line->total);
    line_add(profile_line(merging->profile, line->key), line);
    return true;
}

static bool add_heap_size(struct merging *merging, struct heap_size *size)
{
    if (size->process >= merging->profile->processes.count - merging->first_process)
        return false;
    size->process += (uint32_t)merging->first_process;
    *LIST_APPEND(&merging->profile->heap_sizes) = *size;
    return true;
}

/* Fails if the record refers to what is not there. */
static bool add_record(struct merging *merging, enum record_kind kind, union merged_record *record)
{
    struct profile *profile = merging->profile;
    switch (kind) {
    case RECORD_TOTALS:
        merging->totals = record->totals;
        profile->selection.no_tree &= !(record->totals.recorded & RECORDED_WAITS);
        return true;
    case RECORD_PROCESS:
        *LIST_APPEND(&profile->processes) = record->process;
        return true;
    case RECORD_THREAD:
        return add_thread(merging, &record->thread);
    case RECORD_MODULE:
        return add_module(merging, &record->module);
    case RECORD_FUNCTION:
        return add_function(merging, &record->function);
    case RECORD_ALIAS:
        return add_alias(merging, &record->alias);
    case RECORD_NODE:
        return profile->selection.no_tree ||
               add_node(merging, &profile->tree, &merging->nodes, &record->node);
    case RECORD_LOCK_NODE:
        return add_node(merging, &profile->locks, &merging->lock_nodes, &record->node);
    case RECORD_ALLOCATION:
        return profile->selection.no_tree || add_allocation(merging, &record->allocation);
    case RECORD_SAMPLE:
        return !profile->selection.samples || add_sample(merging, &record->sample);
    case RECORD_CALL_SITE:
        return add_call_site(merging, &record->call_site);
    case RECORD_LINE:
        return !profile->selection.samples || add_line(merging, &record->line);
    case RECORD_HEAP_SIZE:
        return add_heap_size(merging, &record->heap_size);
    default:
        profile_add_loss(profile, record->loss.kind, record->loss.amount, record->loss.explanation);
        return true;
    }
}

static bool read_fields(struct pool *strings, const struct field *field, struct cursor *stored,
                        union merged_record *record)
{
    memset(record, 0, sizeof *record);
    for (; field->size; field++) {
        char *member = (char *)record + field->offset;
        if (field->is_text) {
            struct cursor bytes = field_bytes(stored);
            if (bytes.left > STRING_SIZE_LIMIT)
                return false;
            *(const char **)member = pool_add_bytes(strings, bytes.next, bytes.left);
        } else if (field->size == sizeof(bool)) {
            *(bool *)member = field_number(stored) != 0;
        } else {
            uint64_t number = field_number(stored);
            memcpy(member, &number, field->size);
        }
    }
    return !stored->failed;
}

static bool read_chunk(struct merging *merging, struct chunk *chunk, struct error *error)
{
    uint32_t kind = chunk->type - PROF_CHUNK_FIRST_MERGED;
    while (kind < RECORD_KIND_COUNT && chunk->data.left) {
        struct cursor stored = cursor_record(&chunk->data);
        union merged_record record;
        if (!read_fields(&merging->profile->strings, record_fields[kind], &stored, &record) ||
            !add_record(merging, kind, &record))
            return FAIL(error, "corrupt in the chunk at byte %" PRIu64, chunk->offset);
    }
    return true;
}

static void finish(struct merging *merging)
{
    for (size_t i = 1; i < merging->functions.count; i++) {
        uint32_t owner = merging->owners.items[i];
        if (owner && translate(&merging->functions, &owner))
            profile_function(merging->profile, merging->functions.items[i])->owner = owner;
    }
    merging->profile->recorded |= merging->totals.recorded;
    merging->profile->displaced_time += merging->totals.displaced_time;
}

static bool read_contents(struct merging *merging, struct container *container, const char *path,
                          struct error *error)
{
    struct chunk chunk;
    enum chunk_result result;
    do
        result = container_next(container, &chunk, error);
    while (result == CHUNK_READ && read_chunk(merging, &chunk, error));

    if (result != CHUNK_END && merging->functions.count == 1)
        return false;
    if (merging->profile->processes.count == merging->first_process)
        return FAIL(error, "corrupt: it describes no process");
    if (result != CHUNK_END)
        print_warning("%s: %s; the report shows only what precedes that", path, error->text);
    finish(merging);
    return true;
}

bool read_merged(struct loader *loader, const char *path, FILE *file, struct error *error)
{
    struct profile *profile = loader->profile;
    if (profile->selection.thread)
        return FAIL(error, "a merged profile does not tell threads apart; read its inputs");
    struct container container;
    if (!container_open(&container, file, error))
        return false;

    struct merging merging = {.profile = profile, .first_process = profile->processes.count};
    numbering *lists[] = {&merging.modules, &merging.functions, &merging.nodes, &merging.lock_nodes,
                          &merging.owners};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *LIST_APPEND(lists[i]) = 0;
    bool usable = read_contents(&merging, &container, path, error);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]->items);
    container_close(&container);
    return usable;
}
