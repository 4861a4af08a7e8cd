#include "analysis/interval.h"

#include "analysis/difference.h"
#include "base/message.h"

#include <inttypes.h>
#include <string.h>

size_t count_continued(const struct profile *profile, const struct profile *earlier)
{
    size_t count = 0;
    for (size_t i = 0; i < earlier->processes.count; i++)
        count += profile_continuation(profile, &earlier->processes.items[i]) != NULL;
    return count;
}

/* Both come from one build, so unlike those of a difference they meet at their addresses. */
static void subtract_samples(struct profile *profile, const struct profile *earlier, size_t count)
{
    for (const struct sample *sample = earlier->samples.items; count--; sample++) {
        struct module module = *profile_module(earlier, sample->module);
        module.path = pool_add(&profile->strings, module.path);
        module.build_id = pool_add(&profile->strings, module.build_id);
        module.scope = pool_add(&profile->strings, module.scope);
        struct sample *later = profile_sample(
            profile, sample->module ? profile_add_module(profile, &module) : 0, sample->address,
            profile_function(earlier, sample->function)->counterpart);
        later->time -= sample->time;
    }
}

static void subtract_threads(struct profile *profile, const struct profile *earlier,
                             const uint32_t *processes)
{
    struct map later = {0};
    for (uint32_t i = 0; i < profile->threads.count; i++)
        *map_at(&later, profile->threads.items[i].process, profile->threads.items[i].number) =
            i + 1;
    for (size_t i = 0; i < earlier->threads.count; i++) {
        const struct thread *before = &earlier->threads.items[i];
        uint32_t item = map_get(&later, processes[before->process], before->number);
        if (!item)
            continue;
        profile->threads.items[item - 1].cpu_time -= before->cpu_time;
        profile->threads.items[item - 1].time -= before->time;
    }
    map_free(&later);
}

/* Others, such as a thread without a clock, go on to spoil what follows. */
static bool is_passing(uint64_t loss)
{
    return loss == PROF_LOSS_SAMPLES || loss == PROF_LOSS_UNSAMPLED_TIME ||
           loss == PROF_LOSS_PACED || loss == PROF_LOSS_UNPLACED_WAITS ||
           loss == PROF_LOSS_SWITCHES;
}

static void subtract_losses(struct profile *profile, const struct profile *earlier)
{
    size_t kept = 0;
    for (size_t i = 0; i < profile->losses.count; i++) {
        struct loss loss = profile->losses.items[i];
        int64_t before = 0;
        for (size_t j = 0; j < earlier->losses.count && is_passing(loss.kind); j++)
            if (strcmp(earlier->losses.items[j].explanation, loss.explanation) == 0)
                before += earlier->losses.items[j].amount;
        loss.amount -= before;
        if (loss.amount > 0 || !before)
            profile->losses.items[kept++] = loss;
    }
    profile->losses.count = kept;
    map_free(&profile->loss_index);
}

static void subtract_process(struct process *later, const struct process *before)
{
    later->start += (uint64_t)before->duration;
    later->duration -= before->duration;
    later->user_time -= before->user_time;
    later->system_time -= before->system_time;
    later->samples -= before->samples;
    later->sampled_time -= before->sampled_time;
    later->truncated_time -= before->truncated_time;
    later->time -= before->time;
    later->calls -= before->calls;
    later->heap.kept_bytes -= before->heap.kept_bytes;
    later->heap.kept_allocations -= before->heap.kept_allocations;
}

/* `processes` gives, for each of the earlier ones, its index in `profile`. */
static void subtract_processes(struct profile *profile, const struct profile *earlier,
                               const uint32_t *processes)
{
    bool *continued = allocate(profile->processes.count, sizeof *continued);
    for (size_t i = 0; i < earlier->processes.count; i++) {
        subtract_process(&profile->processes.items[processes[i]], &earlier->processes.items[i]);
        continued[processes[i]] = true;
    }
    for (size_t i = 0; i < profile->processes.count; i++) {
        const struct process *process = &profile->processes.items[i];
        if (!continued[i])
            print_warning("process %" PRIu64 " (%s) appeared meanwhile, and counts from its start",
                          process->pid, process->program);
        if (process->duration > profile->interval && (continued[i] || !earlier->processes.count))
            profile->interval = process->duration;
    }
    free(continued);
}

static void forget_peak(struct heap_use *use)
{
    use->peak_allocations = use->peak_bytes = 0;
}

/* A peak is one moment, so an earlier one is no part of it. */
static void forget_peaks(struct profile *earlier)
{
    for (size_t i = 0; i < earlier->tree.allocations.count; i++)
        forget_peak(&earlier->tree.allocations.items[i].use);
    for (size_t i = 0; i < earlier->lines.count; i++) {
        forget_peak(&earlier->lines.items[i].self_heap);
        forget_peak(&earlier->lines.items[i].total_heap);
    }
}

/* Of the sizes before the interval, each process keeps the last, as the one that it starts with. */
static void cut_heap_sizes(struct profile *profile, const struct profile *earlier,
                           const uint32_t *processes)
{
    int64_t *starts = allocate(profile->processes.count, sizeof *starts);
    for (size_t i = 0; i < earlier->processes.count; i++)
        starts[processes[i]] = earlier->processes.items[i].duration;
    struct heap_size *sizes = profile->heap_sizes.items;
    size_t kept = 0;
    for (size_t i = 0; i < profile->heap_sizes.count; i++) {
        struct heap_size size = sizes[i];
        size.time -= starts[size.process];
        if (size.time <= 0) {
            size = (struct heap_size){size.process, 0, size.bytes, size.bytes};
            kept -= kept && sizes[kept - 1].process == size.process;
        }
        sizes[kept++] = size;
    }
    profile->heap_sizes.count = kept;
    free(starts);
}

void keep_interval(struct profile *profile, struct profile *earlier)
{
    uint32_t *processes = allocate(earlier->processes.count, sizeof *processes);
    for (size_t i = 0; i < earlier->processes.count; i++)
        processes[i] = (uint32_t)(profile_continuation(profile, &earlier->processes.items[i]) -
                                  profile->processes.items);
    size_t sample_count = earlier->samples.count;
    earlier->samples.count = 0;
    forget_peaks(earlier);
    cut_heap_sizes(profile, earlier, processes);
    subtract_profile(profile, earlier);
    profile->base = NULL;
    profile->displaced_time -= earlier->displaced_time;
    subtract_samples(profile, earlier, sample_count);
    subtract_threads(profile, earlier, processes);
    subtract_losses(profile, earlier);
    subtract_processes(profile, earlier, processes);
    if (profile->selection.spread)
        spread_keep_interval(profile, earlier, processes);
    free(processes);
}
