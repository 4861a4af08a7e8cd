#include "viewer/heap_data.h"

#include <inttypes.h>

static uint64_t earliest_start(const struct profile *profile)
{
    uint64_t start = UINT64_MAX;
    for (size_t i = 0; i < profile->processes.count; i++)
        if (profile->processes.items[i].start < start)
            start = profile->processes.items[i].start;
    return start;
}

/* All processes share one axis of time. A difference has no sizes. */
static void write_sizes(FILE *out, const struct profile *profile)
{
    uint64_t origin = earliest_start(profile);
    const struct process *last = NULL;
    fputs(",\"curves\":[", out);
    for (size_t i = 0; i < profile->heap_sizes.count && !profile->base; i++) {
        const struct heap_size *size = &profile->heap_sizes.items[i];
        const struct process *process = &profile->processes.items[size->process];
        uint64_t start = process->start - origin;
        if (process != last)
            fprintf(out, "%s{\"process\":%" PRIu64 ",\"end\":%" PRIu64 ",\"sizes\":[",
                    last ? "]},\n" : "", process->pid, start + (uint64_t)process->duration);
        fprintf(out, "%s[%" PRIu64 ",%" PRId64 ",%" PRId64 "]", process == last ? "," : "",
                start + (uint64_t)size->time, size->bytes, size->highest);
        last = process;
    }
    fputs(last ? "]}]" : "]", out);
}

void write_page_heap(FILE *out, const struct profile *profile)
{
    struct process_heap heap = profile_heap(profile);
    fprintf(out, ",\n\"hasPeak\":%s,\"heap\":{\"peakBytes\":%" PRId64,
            profile_has_peak(profile) ? "true" : "false", heap.peak_bytes);
    fprintf(out, ",\"keptBytes\":%" PRId64 ",\"sampleInterval\":%" PRId64, heap.kept_bytes,
            heap.sample_interval);
    fprintf(out, ",\"unexplainedGrowth\":%" PRId64, heap_is_incomplete(&heap) ? heap.growth : 0);
    write_sizes(out, profile);
    fputc('}', out);
}
