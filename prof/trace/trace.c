#include "trace/trace.h"

#include "base/demangle.h"
#include "base/text.h"
#include "model/profile.h"

#include <inttypes.h>

/* Some 146 years, which leaves room to add and subtract times. */
#define TIME_LIMIT (INT64_C(1) << 62)

enum { RATE_SHIFT = 48 };

static int compare_numbers(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static int compare_runs(const void *left_item, const void *right_item)
{
    const struct trace_run *left = left_item;
    const struct trace_run *right = right_item;
    return left->stream != right->stream ? COMPARE(left->stream, right->stream)
                                         : COMPARE(left->part, right->part);
}

static int compare_threads(const void *left_item, const void *right_item)
{
    const struct trace_thread *left = left_item;
    const struct trace_thread *right = right_item;
    return left->first_ticks != right->first_ticks ? COMPARE(left->first_ticks, right->first_ticks)
                                                   : COMPARE(left->id, right->id);
}

/* The model decides, so that --thread means the same in every view. */
static bool select_threads(struct trace *trace, const char *threads)
{
    struct profile profile;
    profile_init(&profile, &(struct selection){.thread = threads});
    profile_add_process(&profile, "");
    bool found = !threads;
    for (size_t i = 0; i < trace->threads.count; i++) {
        struct trace_thread *thread = &trace->threads.items[i];
        *map_at(&trace->thread_index, thread->id, 0) = (uint32_t)i + 1;
        uint32_t index = profile_add_thread(&profile, i + 1, thread->id, thread->name);
        thread->selected = profile.threads.items[index].selected;
        found |= thread->selected;
    }
    profile_free(&profile);
    return found;
}

bool trace_settle(struct trace *trace, const char *threads, struct error *error)
{
    LIST_SORT(&trace->parts, compare_numbers);
    LIST_SORT(&trace->runs, compare_runs);
    LIST_SORT(&trace->threads, compare_threads);
    trace->first_ticks = trace->threads.count ? trace->threads.items[0].first_ticks : 0;
    if (trace->clock_ticks > trace->start_ticks)
        trace->rate = (uint64_t)(((unsigned __int128)trace->clock_elapsed << RATE_SHIFT) /
                                 (trace->clock_ticks - trace->start_ticks));
    if (!select_threads(trace, threads))
        return FAIL(error, "no thread of the trace matches '%s'", threads);
    if (trace->parts.count &&
        trace_lacks_parts(trace, trace->parts.items[0], trace->parts.items[trace->parts.count - 1]))
        print_warning("the trace has a hole: generations between those given are missing");
    if (trace->lost_count)
        print_warning("%" PRIu64 " events were lost, as the output did not keep up or failed",
                      trace->lost_count);
    return true;
}

void trace_free(struct trace *trace)
{
    for (size_t i = 0; i < trace->files.count; i++)
        container_close(&trace->files.items[i].container);
    pool_free(&trace->strings);
    free(trace->files.items);
    free(trace->definitions.items);
    free(trace->threads.items);
    free(trace->runs.items);
    free(trace->parts.items);
    map_free(&trace->definition_index);
    map_free(&trace->thread_index);
    map_free(&trace->run_index);
}

int64_t trace_time(const struct trace *trace, uint64_t ticks)
{
    if (ticks <= trace->start_ticks)
        return 0;
    unsigned __int128 time = (unsigned __int128)(ticks - trace->start_ticks) * trace->rate;
    return time >> RATE_SHIFT < TIME_LIMIT ? (int64_t)(time >> RATE_SHIFT) : TIME_LIMIT;
}

char *trace_function_name(const struct trace_definition *function)
{
    if (function->label.subject == PROF_TRACE_MARK)
        return format_text("M.%s", function->label.text);
    return demangle(*function->linkage ? function->linkage : function->label.text);
}

bool trace_lacks_parts(const struct trace *trace, uint64_t earlier, uint64_t later)
{
    uint64_t present = 0;
    for (size_t i = 0; i < trace->parts.count; i++)
        present += trace->parts.items[i] > earlier && trace->parts.items[i] <= later;
    return present != later - earlier;
}
