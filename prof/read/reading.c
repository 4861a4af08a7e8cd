#include "read/reading.h"

#include "base/search.h"

#include <inttypes.h>

int64_t field_amount(struct cursor *record)
{
    uint64_t amount = field_number(record);
    record->failed |= amount > INT64_MAX;
    return (int64_t)amount;
}

const char *field_text(struct reading *reading, struct cursor *record)
{
    struct cursor text = field_bytes(record);
    record->failed |= text.left > STRING_SIZE_LIMIT;
    return pool_add_bytes(&reading->profile->strings, text.next, record->failed ? 0 : text.left);
}

struct heap_use field_heap_use(struct cursor *record)
{
    struct heap_use use = {0};
    use.allocations = field_amount(record);
    use.bytes = field_amount(record);
    use.live_allocations = field_amount(record);
    use.live_bytes = field_amount(record);
    use.peak_allocations = field_amount(record);
    use.peak_bytes = field_amount(record);
    use.temporary_allocations = field_amount(record);
    use.temporary_bytes = field_amount(record);
    return use;
}

bool well_formed(const struct cursor *record, struct error *error)
{
    return !record->failed || FAIL(error, "a record is malformed, or a field is past its limit");
}

bool find_module(const struct reading *reading, uint64_t number, uint32_t *module,
                 struct error *error)
{
    *module = map_get(&reading->modules, number, 0);
    return *module || !number || FAIL(error, "there is no module %" PRIu64, number);
}

bool find_context(const struct reading *reading, uint64_t thread, struct context *context,
                  struct error *error)
{
    const struct profile *profile = reading->profile;
    uint32_t item = map_get(&reading->threads, thread, 0);
    *context = (struct context){.selected = !profile->selection.thread};
    if (!item)
        return !thread || FAIL(error, "there is no thread %" PRIu64, thread);
    struct thread *found = &profile->threads.items[item - 1];
    *context = (struct context){found, found->selected, found->root};
    return true;
}

bool find_frame(const struct reading *reading, uint64_t number, uint32_t *frame,
                struct error *error)
{
    const struct numbered_frame *frames = reading->frames.items;
    size_t count = count_up_to(frames, reading->frames.count, sizeof *frames, number);
    bool is_known = count && frames[count - 1].number == number;
    *frame = is_known ? frames[count - 1].frame : 0;
    return is_known || !number || FAIL(error, "there is no frame %" PRIu64, number);
}

/* A mark's owner may come after it in the file, so it is looked up on use. */
uint32_t find_function(const struct reading *reading, uint64_t module, uint64_t index)
{
    uint32_t function = map_get(&reading->functions, module, index);
    uint32_t owner = map_get(&reading->owners, module, index);
    if (owner)
        profile_function(reading->profile, function)->owner =
            map_get(&reading->functions, module, owner - 1);
    return function;
}

bool reading_has(const struct reading *reading, uint64_t recording)
{
    return profile_current_process(reading->profile)->recording & recording;
}

void reading_free(struct reading *reading)
{
    map_free(&reading->modules);
    map_free(&reading->scopes);
    map_free(&reading->functions);
    map_free(&reading->owners);
    map_free(&reading->threads);
    free(reading->frames.items);
    free(reading->futex_waits.items);
    free(reading->call_sites.items);
    free(reading->accounts.items);
    free(reading->shortfalls.items);
    map_free(&reading->shortfalls_by_call);
    map_free(&reading->accounts_by_function);
    map_free(&reading->globals);
    map_free(&reading->callees);
    free(reading->nodes.items);
    map_free(&reading->other_nodes);
}
