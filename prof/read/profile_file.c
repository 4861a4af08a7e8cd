#include "read/profile_file.h"

#include "read/call_sites.h"
#include "read/container.h"
#include "read/futexes.h"
#include "read/records.h"
#include "read/shortfalls.h"
#include "read/stacks.h"

#include <inttypes.h>

/* Below this many sampling periods, a run without one sample says nothing about where time went. */
enum { PERIODS_IN_A_SHORT_RUN = 20 };

static bool read_chunk(struct reading *reading, struct chunk *chunk, struct error *error)
{
    record_reader *reader = find_record_reader(reading, chunk->type);
    if (reader && chunk->type != PROF_CHUNK_PROCESS && !reading->stacks)
        return FAIL(error, "corrupt at byte %" PRIu64 ": the description of the process is missing",
                    chunk->offset);
    while (reader && chunk->data.left) {
        struct cursor record = cursor_record(&chunk->data);
        if (!well_formed(&record, error) || !reader(reading, &record, error))
            return FAIL(error, "corrupt in the chunk at byte %" PRIu64 ": %s", chunk->offset,
                        error->text);
    }
    return true;
}

static bool read_chunks(struct reading *reading, struct container *container, struct error *error)
{
    for (;;) {
        struct chunk chunk;
        enum chunk_result result = container_next(container, &chunk, error);
        if (result != CHUNK_READ)
            return result == CHUNK_END;
        if (!read_chunk(reading, &chunk, error))
            return false;
    }
}

static void add_unplaced(struct reading *reading, const char *name, struct weight time)
{
    if (time.amount <= 0)
        return;
    struct profile *profile = reading->profile;
    uint32_t function = profile_stand_in(profile, name);
    profile_add_time(profile, rows_of_one(function), time);
    if (!reading_has(reading, PROF_RECORDED_TREE | PROF_RECORDED_STACKS) ||
        profile->selection.no_tree)
        return;
    uint32_t node = tree_child(&profile->tree, TREE_ROOT, function);
    weight_add(&tree_node(&profile->tree, node)->self, time);
}

/* Makes the total the CPU time that the process used. Whole profiles with stacks see to that
 * themselves. */
static void add_remainder(struct reading *reading, bool complete)
{
    const struct process *process = profile_current_process(reading->profile);
    if (process->clock != PROF_CLOCK_CPU || !process->rate ||
        process->recording & PROF_RECORDED_RANGE || reading->profile->selection.thread)
        return;
    if (complete && process->recording & PROF_RECORDED_STACKS)
        return;
    int64_t remainder = process->user_time + process->system_time - process->time;
    double periods = (double)remainder * (double)process->rate / 1e9;
    if (remainder <= 0 || (!process->samples && periods < PERIODS_IN_A_SHORT_RUN))
        return;
    if (!complete) {
        add_unplaced(reading, "lost", (struct weight){.amount = remainder});
        return;
    }
    int64_t kernel = remainder > reading->unsampled_time ? remainder - reading->unsampled_time : 0;
    if (kernel > process->system_time)
        kernel = process->system_time;
    add_unplaced(reading, "kernel", (struct weight){.amount = kernel, .kernel = kernel});
    add_unplaced(reading, "unsampled", (struct weight){.amount = remainder - kernel});
}

static bool read_contents(struct reading *reading, struct container *container, struct error *error)
{
    bool complete = read_chunks(reading, container, error);
    if (!complete && !reading->has_data)
        return false;
    if (!reading->stacks)
        return FAIL(error, "corrupt: it describes no process");
    if (!complete)
        print_warning("%s: %s; the report shows only what precedes that", reading->path,
                      error->text);
    /* The threads follow the call sites, of which a part would mislead. */
    if (!complete && !reading->threads.entries.count)
        profile_current_process(reading->profile)->recording &= ~(uint64_t)PROF_RECORDED_CALL_SITES;
    call_sites_finish(reading);
    shortfalls_finish(reading);
    add_remainder(reading, complete);
    add_locks(reading);
    reading->profile->recorded |= profile_current_process(reading->profile)->recording;
    return true;
}

bool read_profile_file(struct loader *loader, const char *path, FILE *file, struct error *error)
{
    struct container container;
    if (!container_open(&container, file, error))
        return false;
    if (container.kind != PROF_FILE_PROFILE)
        return FAIL(error, "not a profile: the kind of file is %u", container.kind);
    struct reading reading = {.profile = loader->profile, .loader = loader, .path = path};
    profile_add_process(loader->profile, path);
    bool usable = read_contents(&reading, &container, error);
    if (reading.stacks)
        stacks_finish(reading.stacks);
    reading_free(&reading);
    container_close(&container);
    return usable;
}
