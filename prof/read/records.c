#include "read/records.h"

#include "abi/tables.h"
#include "base/text.h"
#include "read/call_sites.h"
#include "read/futexes.h"
#include "read/heap_records.h"
#include "read/shortfalls.h"
#include "read/stack_records.h"
#include "read/stacks.h"
#include "read/version1.h"

#include <inttypes.h>

enum { BUILD_ID_SIZE_LIMIT = 256 };

static const char *field_build_id(struct reading *reading, struct cursor *record)
{
    struct cursor id = field_bytes(record);
    record->failed |= id.left > BUILD_ID_SIZE_LIMIT;
    return pool_take(&reading->profile->strings,
                     hexadecimal(id.next, record->failed ? 0 : id.left));
}

static bool read_process(struct reading *reading, struct cursor *record, struct error *error)
{
    if (reading->stacks)
        return FAIL(error, "it describes a second process");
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
    reading->stacks = stacks_create(reading->loader, process->recording & PROF_RECORDED_STACKS);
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
    if (process->clock == PROF_CLOCK_WALL && process->recording & PROF_RECORDED_STACKS) {
        process->recording |= RECORDED_WAITS;
        reading->profile->selection.no_tree = false;
    }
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
    bool incomplete = field_number(record);
    uint32_t module;
    if (!well_formed(record, error) || !find_module(reading, module_number, &module, error))
        return false;
    uint32_t function = profile_source_function(reading->profile, module, name, file, line, flags);
    *map_at(&reading->functions, module_number, index) = function;
    if (flags & PROF_FUNCTION_MARK)
        *map_at(&reading->owners, module_number, index) = owner;
    profile_add_calls(reading->profile, function, calls);
    if (incomplete)
        profile_function(reading->profile, function)->key.flags |= FUNCTION_INCOMPLETE;
    call_sites_note_function(reading, module, function, calls);
    shortfalls_note_function(reading, function, calls);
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

record_reader *find_record_reader(const struct reading *reading, uint32_t type)
{
    static record_reader *const readers[] = {
        [PROF_CHUNK_PROCESS] = read_process,      [PROF_CHUNK_CLOCK] = read_clock,
        [PROF_CHUNK_MODULES] = read_module,       [PROF_CHUNK_FUNCTIONS] = read_function,
        [PROF_CHUNK_THREADS] = read_thread,       [PROF_CHUNK_NODES] = read_node,
        [PROF_CHUNK_SAMPLES] = read_sample,       [PROF_CHUNK_ALLOCATIONS] = read_allocation,
        [PROF_CHUNK_LOSSES] = read_loss,          [PROF_CHUNK_FRAMES] = read_frame,
        [PROF_CHUNK_STACKS] = read_stack,         [PROF_CHUNK_PATHS] = read_path,
        [PROF_CHUNK_FUTEXES] = read_futex,        [PROF_CHUNK_HEAP] = read_heap,
        [PROF_CHUNK_HEAP_SIZES] = read_heap_size, [PROF_CHUNK_CALL_SITES] = read_call_site,
    };
    if (type == PROF_CHUNK_SAMPLES && reading_has(reading, PROF_RECORDED_STACKS))
        return NULL;
    if (type == PROF_CHUNK_ALLOCATIONS &&
        !reading_has(reading, PROF_RECORDED_PATHS | PROF_RECORDED_PEAK))
        return read_allocation_at_node;
    return type < COUNT_OF(readers) ? readers[type] : NULL;
}
