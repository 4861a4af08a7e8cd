#include "model/profile.h"

#include "base/number.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

void profile_init(struct profile *profile, const struct selection *selection)
{
    *profile = (struct profile){0};
    if (selection)
        profile->selection = *selection;
    const char *empty = profile->empty = pool_add(&profile->strings, "");
    LIST_APPEND(&profile->functions)->key =
        (struct function_key){.scope = empty, .name = empty, .file = empty};
    *LIST_APPEND(&profile->modules) =
        (struct module){.path = empty, .build_id = empty, .scope = empty};
    tree_init(&profile->tree);
    tree_init(&profile->locks);
}

void profile_free(struct profile *profile)
{
    for (size_t i = 0; i < profile->functions.count; i++)
        free((void *)profile->functions.items[i].aliases);
    free(profile->functions.items);
    free(profile->modules.items);
    free(profile->processes.items);
    free(profile->threads.items);
    free(profile->samples.items);
    free(profile->lines.items);
    free(profile->call_sites.items);
    free(profile->losses.items);
    free(profile->heap_sizes.items);
    tree_free(&profile->tree);
    tree_free(&profile->locks);
    free(profile->timeline.calls.items);
    free(profile->spread.functions.items);
    free(profile->spread.parts.items);
    hash_free(&profile->function_index);
    hash_free(&profile->module_index);
    hash_free(&profile->line_index);
    map_free(&profile->sample_index);
    hash_free(&profile->call_site_index);
    map_free(&profile->loss_index);
    pool_free(&profile->strings);
}

static bool same_module(const struct module *left, const struct module *right)
{
    if (left->path != right->path || left->build_id != right->build_id ||
        left->scope != right->scope || left->flags != right->flags)
        return false;
    return *left->build_id ||
           (left->file_size == right->file_size && left->file_time == right->file_time);
}

uint32_t profile_add_module(struct profile *profile, const struct module *module)
{
    uint64_t build = *module->build_id ? (uintptr_t)module->build_id
                                       : hash_pair(module->file_size, module->file_time);
    uint32_t hash = hash_pair((uintptr_t)module->path, build);
    struct hash_search search = hash_search(&profile->module_index, hash);
    for (uint32_t known; (known = hash_next(&search));)
        if (same_module(profile_module(profile, known), module))
            return known;
    uint32_t number = (uint32_t)profile->modules.count;
    *LIST_APPEND(&profile->modules) = *module;
    hash_insert(&profile->module_index, hash, number);
    return number;
}

struct process *profile_add_process(struct profile *profile, const char *source)
{
    struct process *process = LIST_APPEND(&profile->processes);
    process->source = pool_add(&profile->strings, source);
    process->program = profile->empty;
    process->host = profile->empty;
    process->reason = profile->empty;
    process->rank = -1;
    return process;
}

struct process *profile_current_process(const struct profile *profile)
{
    return &profile->processes.items[profile->processes.count - 1];
}

static bool thread_matches(const struct thread *thread, const char *wanted)
{
    char *end;
    uint64_t number = strtoull(wanted, &end, 10);
    if (*wanted && !*end)
        return number == thread->number || number == thread->id;
    return strcmp(wanted, thread->name) == 0 || fnmatch(wanted, thread->name, 0) == 0;
}

static uint32_t add_thread_node(struct profile *profile, const struct thread *thread)
{
    char *label = format_text("thread %" PRIu64 "%s%s", thread->number, *thread->name ? " " : "",
                              thread->name);
    uint32_t node = tree_child(&profile->tree, TREE_ROOT, profile_stand_in(profile, label));
    free(label);
    return node;
}

const struct process *profile_continuation(const struct profile *profile,
                                           const struct process *earlier)
{
    for (size_t i = 0; i < profile->processes.count; i++) {
        const struct process *later = &profile->processes.items[i];
        if (later->pid == earlier->pid && later->start == earlier->start &&
            later->duration > earlier->duration)
            return later;
    }
    return NULL;
}

uint32_t profile_add_thread(struct profile *profile, uint64_t number, uint64_t id, const char *name)
{
    struct thread *thread = LIST_APPEND(&profile->threads);
    *thread = (struct thread){
        .process = (uint32_t)profile->processes.count - 1,
        .number = number,
        .id = id,
        .name = pool_add(&profile->strings, name),
        .stands_for = 1,
    };
    const char *wanted = profile->selection.thread;
    thread->selected = !wanted || thread_matches(thread, wanted);
    if (thread->selected && profile->selection.by_thread)
        thread->root = add_thread_node(profile, thread);
    return (uint32_t)profile->threads.count - 1;
}

void profile_add_calls(struct profile *profile, uint32_t function, int64_t calls)
{
    profile_function(profile, function)->calls += calls;
    profile_function(profile, function)->key.flags |= FUNCTION_COUNTED;
    profile_current_process(profile)->calls += calls;
}

void profile_add_time(struct profile *profile, struct rows rows, struct weight time)
{
    for (int rule = 0; rule < RULE_COUNT; rule++)
        weight_add(&profile_function(profile, rows.by[rule])->time[rule], time);
    profile_current_process(profile)->time += time.amount;
    profile->total_time += time.amount;
}

struct sample *profile_sample(struct profile *profile, uint32_t module, uint64_t address,
                              uint32_t function)
{
    uint32_t *item = map_at(&profile->sample_index, address, (uint64_t)module << 32 | function);
    if (!*item) {
        *LIST_APPEND(&profile->samples) =
            (struct sample){.module = module, .function = function, .address = address};
        *item = (uint32_t)profile->samples.count;
    }
    return &profile->samples.items[*item - 1];
}

void profile_add_loss(struct profile *profile, uint64_t kind, int64_t amount,
                      const char *explanation)
{
    explanation = pool_add(&profile->strings, explanation);
    uint32_t *item = map_at(&profile->loss_index, kind, (uintptr_t)explanation);
    if (!*item) {
        *LIST_APPEND(&profile->losses) = (struct loss){kind, 0, explanation};
        *item = (uint32_t)profile->losses.count;
    }
    profile->losses.items[*item - 1].amount += amount;
}

char *loss_describe(const struct loss *loss)
{
    if (loss->kind == PROF_LOSS_UNSAMPLED_TIME || loss->kind == PROF_LOSS_PACED ||
        loss->kind == PROF_LOSS_UNPLACED_WAITS)
        return format_text("%s (%.3f s)", loss->explanation, seconds_of(loss->amount));
    if (loss->amount)
        return format_text("%s (%" PRId64 ")", loss->explanation, loss->amount);
    return format_text("%s", loss->explanation);
}
