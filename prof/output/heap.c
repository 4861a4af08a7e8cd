#include "output/heap.h"

#include "output/style.h"

#include <inttypes.h>

const char *heap_unit_words(enum tree_unit unit)
{
    static const char *const words[] = {
        [UNIT_BYTES] = "allocated",
        [UNIT_LIVE_BYTES] = "still live",
        [UNIT_PEAK_BYTES] = "live at the peak",
        [UNIT_TEMPORARY_BYTES] = "in temporary blocks",
    };
    return words[unit];
}

static void write_peak(const struct report *report, const struct process_heap *heap, FILE *out)
{
    const struct profile *profile = report->profile;
    if (profile->processes.count > 1)
        fprintf(out, "The peaks of %zu processes add up to", profile->processes.count);
    else
        fputs("The heap's peak was", out);
    fprintf(out, " %s, in %s block%s", label_size(report, heap->peak_bytes).text,
            label_number((uint64_t)heap->peak_allocations).text,
            heap->peak_allocations == 1 ? "" : "s");
    /* It may have begun in a process that already had a large heap. */
    if (heap->sample_interval)
        fputs(", of those allocated since sampling began", out);
    else if (profile->interval)
        fputs(", in the whole run so far", out);
    if (profile->base)
        fprintf(out, ", against %s",
                label_size(report, profile_heap(profile->base).peak_bytes).text);
    fputs(".\n", out);
}

void write_heap_notes(const struct report *report, FILE *out)
{
    struct process_heap heap = profile_heap(report->profile);
    if (profile_has_peak(report->profile))
        write_peak(report, &heap, out);
    if (heap.kept_bytes > 0 && report->query->unit == UNIT_LIVE_BYTES)
        fprintf(out, "The C and C++ libraries keep another %s for themselves.\n",
                label_size(report, heap.kept_bytes).text);
    if (heap.sample_interval)
        fprintf(out, "All figures are estimates, from one block sampled in every %s.\n",
                label_size(report, heap.sample_interval).text);
}

void write_heap_members(const struct report *report, FILE *out)
{
    struct process_heap heap = profile_heap(report->profile);
    if (!profile_has_peak(report->profile)) {
        fputs(", \"peak_bytes\": null", out);
        return;
    }
    fprintf(out, ", \"peak_bytes\": %" PRId64, heap.peak_bytes);
    fprintf(out, ", \"library_bytes\": %" PRId64 ", \"library_allocations\": %" PRId64,
            heap.kept_bytes, heap.kept_allocations);
    if (heap.sample_interval)
        fprintf(out, ", \"estimated\": true, \"sample_bytes\": %" PRId64, heap.sample_interval);
}

static void warn_of_processes_without_heap(const struct profile *profile)
{
    for (size_t i = 0; i < profile->processes.count; i++) {
        const struct process *process = &profile->processes.items[i];
        if (!(process->recording & PROF_RECORDED_ALLOCATIONS)) {
            print_warning("%s has no allocations, so the sum leaves it out", process->source);
            return;
        }
    }
}

void write_heap_remarks(const struct report *report)
{
    struct process_heap heap = profile_heap(report->profile);
    if (report_weighs_time(report))
        return;
    warn_of_processes_without_heap(report->profile);
    if (heap.sample_interval && !report->query->for_reading)
        print_warning("allocations were sampled, so their figures are estimates");
    if (heap_is_incomplete(&heap))
        print_warning("the process grew by %s, but at most %s of blocks were recorded; the rest "
                      "may be from mmap, stacks, variables or an allocator of its own (see "
                      "--prof-allocator and prof_allocated)",
                      label_size(report, heap.growth).text,
                      label_size(report, heap.peak_bytes).text);
}
