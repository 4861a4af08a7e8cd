#include "viewer/data.h"

#include "analysis/idle.h"
#include "base/json.h"
#include "base/text.h"
#include "viewer/function_data.h"
#include "viewer/heap_data.h"
#include "viewer/lock_data.h"
#include "viewer/opening.h"
#include "viewer/source_data.h"
#include "viewer/timeline.h"
#include "viewer/tree_data.h"

#include <inttypes.h>
#include <string.h>

static void write_and_free(FILE *out, char *text)
{
    write_page_text(out, text);
    free(text);
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static const char *time_name(const struct profile *profile)
{
    if (profile->selection.part == PART_WAITING)
        return "waiting";
    bool elapsed = profile->processes.items[0].clock == PROF_CLOCK_WALL;
    return elapsed && profile->selection.part == PART_ALL ? "elapsed time" : "CPU time";
}

static void write_overview(FILE *out, const struct profile *profile)
{
    struct text_builder builder;
    write_summary(profile, text_start(&builder));
    char *summary = text_finish(&builder);
    fputs(",\"summary\":", out);
    json_write_string(out, summary);
    free(summary);
    fputs(",\"program\":", out);
    write_page_text(out, profile->processes.items[0].program);
    fputs(",\"warnings\":[", out);
    for (size_t i = 0; i < profile->losses.count; i++) {
        fputs(i ? "," : "", out);
        write_and_free(out, loss_describe(&profile->losses.items[i]));
    }
    fprintf(out, "],\"hasTree\":%s,\"hasAllocations\":%s,\"hasWaits\":%s,\"timeName\":\"%s\"",
            truth(profile_has_tree(profile)), truth(profile->recorded & PROF_RECORDED_ALLOCATIONS),
            truth(profile->recorded & RECORDED_WAITS && profile->selection.part == PART_ALL),
            time_name(profile));
}

static void write_comparison(FILE *out, const struct report *report, const struct output *output)
{
    const struct profile *profile = report->profile;
    const struct noise *noise = &report->noise;
    fprintf(out, ",\"interval\":%" PRId64 ",\"base\":", profile->interval);
    if (profile->base) {
        fputs("{\"name\":", out);
        write_page_text(out, output->base_name);
        fprintf(out, ",\"mode\":\"%s\",\"ownMode\":\"%s\"}", recording_mode(profile->base),
                recording_mode(profile));
    } else {
        fputs("null", out);
    }
    if (profile->base && noise->comparable)
        fprintf(out, ",\"noise\":{\"now\":[%.17g,%.17g],\"before\":[%.17g,%.17g]}",
                noise->now.period, noise->now.total, noise->before.period, noise->before.total);
    else
        fputs(",\"noise\":null", out);
}

static void write_wholes(FILE *out, const char *name, const struct profile *profile)
{
    fprintf(out, ",\"%s\":", name);
    if (!profile) {
        fputs("null", out);
        return;
    }
    int64_t waiting = 0;
    for (uint32_t function = 1; function < profile->functions.count; function++)
        waiting += function_self(profile_function(profile, function)).waiting;
    struct heap_use heap = {0};
    for (size_t i = 0; i < profile->tree.allocations.count; i++)
        heap_use_add(&heap, profile->tree.allocations.items[i].use);
    write_page_amounts(out, (struct weight){.amount = profile->total_time, .waiting = waiting},
                       heap);
}

static void write_flat(FILE *out, struct profile *profile, struct flat_options options,
                       const char *name, enum flat_rule rule)
{
    struct flat flat;
    options.rule = rule;
    flat_build(&flat, profile, &options);
    fprintf(out, "\"%s\":[", name);
    for (size_t i = 0; i < flat.rows.count; i++) {
        const struct flat_row *row = &flat.rows.items[i];
        fprintf(out, "%s[%" PRIu32 ",", i ? "," : "", row->function);
        write_page_calls(out, row->counted, row->calls);
        fprintf(out, ",%" PRId64 ",%" PRId64, row->time.base, row->time.amount);
        fprintf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64 "]", row->time.kernel, row->time.waiting,
                row->time.idle);
    }
    fputc(']', out);
    flat_free(&flat);
}

static void write_threads(FILE *out, const struct profile *profile)
{
    fputs(",\n\"threads\":[", out);
    for (size_t i = 0; i < profile->threads.count; i++) {
        const struct thread *thread = &profile->threads.items[i];
        fputs(i ? ",\n{\"label\":" : "{\"label\":", out);
        write_and_free(out, format_text("thread %" PRIu64 "%s%s", thread->number,
                                        *thread->name ? " " : "", thread->name));
        fprintf(out,
                ",\"selected\":%s,\"process\":%" PRIu64 ",\"id\":%" PRIu64 ",\"standsFor\":%" PRIu64
                ",\"cpuTime\":%" PRId64 ",\"time\":%" PRId64 "}",
                truth(thread->selected), profile->processes.items[thread->process].pid, thread->id,
                thread->stands_for, thread->cpu_time, thread->time);
    }
    fputc(']', out);
}

char *page_data(const struct report *report, const struct output *output, int64_t loaded_at)
{
    struct profile *profile = report->profile;
    if (profile->recorded & RECORDED_WAITS && !profile->base && !profile->selection.thread)
        flag_idle_threads(profile);
    struct text_builder builder;
    FILE *out = text_start(&builder);
    fprintf(out, "{\"loadedAt\":%" PRId64 ",\"opening\":", loaded_at);
    write_page_opening(out, report);
    write_overview(out, profile);
    write_comparison(out, report, output);
    write_wholes(out, "wholes", profile);
    write_wholes(out, "baseWholes", profile->base);
    fputs(",\n\"flat\":{", out);
    struct flat_options options = report->query->flat;
    write_flat(out, profile, options, "statics", RULE_SELF);
    fputs(",\n", out);
    write_flat(out, profile, options, "globals",
               options.rule == RULE_SELF ? RULE_CALLER : options.rule);
    fputc('}', out);
    write_threads(out, profile);
    write_page_heap(out, profile);
    write_page_locks(out, report);
    fputs(",\n\"tree\":", out);
    write_page_tree(out, &(struct report){.tree = &profile->tree});
    fputs(",\n\"timeline\":", out);
    timeline_write(&profile->timeline, out);
    size_t file_count = write_page_sources(out, profile, output);
    if (file_count && !loaded_at)
        print_note("the page holds source code from %zu file%s; --no-source leaves it out",
                   file_count, file_count == 1 ? "" : "s");
    write_page_functions(out, profile);
    fputs("}\n", out);
    return text_finish(&builder);
}
