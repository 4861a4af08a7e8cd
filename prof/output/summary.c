#include "output/output.h"

#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

static const char *describe(uint64_t value, const char *const *names, size_t count)
{
    return value < count ? names[value] : "unknown";
}

static void write_run(const struct process *process, FILE *out)
{
    static const char *const endings[] = {"exit",      "signal",   "exec",
                                          "monitor()", "snapshot", "flush"};
    fputs("program:  ", out);
    write_printable(out, process->program);
    if (*process->reason) {
        fprintf(out, ", pid %" PRIu64 ", traced for %.3f s\nwritten for: ", process->pid,
                seconds_of(process->duration));
        write_printable(out, process->reason);
        fputc('\n', out);
        return;
    }
    fprintf(out, ", pid %" PRIu64 " on ", process->pid);
    write_printable(out, process->host);
    fprintf(out, ", written after %.3f s by %s", seconds_of(process->duration),
            describe(process->ending, endings, COUNT_OF(endings)));
    if (process->ending == PROF_ENDING_SIGNAL)
        fprintf(out, " %" PRIu64, process->signal);
    fputc('\n', out);
}

static struct process sum_processes(const struct profile *profile)
{
    struct process sum = profile->processes.items[0];
    for (size_t i = 1; i < profile->processes.count; i++) {
        const struct process *process = &profile->processes.items[i];
        sum.samples += process->samples;
        sum.sampled_time += process->sampled_time;
        sum.truncated_time += process->truncated_time;
        sum.user_time += process->user_time;
        sum.system_time += process->system_time;
        sum.threads_seen += process->threads_seen;
    }
    return sum;
}

static int64_t time_without_stack(const struct profile *profile)
{
    int64_t time = 0;
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        const char *name = function->key.name;
        if (strcmp(name, "<kernel>") == 0 || strcmp(name, "<unsampled>") == 0 ||
            strcmp(name, "<lost>") == 0)
            time += function_self(function).amount;
    }
    return time;
}

static void write_sampling(const struct process *sum, int64_t stackless, FILE *out)
{
    static const char *const clocks[] = {"cpu", "wall"};
    static const char *const engines[] = {"none", "perf", "timer", "perf and timer"};
    double achieved = sum->sampled_time ? (double)sum->samples / seconds_of(sum->sampled_time) : 0;
    fprintf(out, "clock:    %s, engine %s\n", describe(sum->clock, clocks, COUNT_OF(clocks)),
            describe(sum->engine, engines, COUNT_OF(engines)));
    fprintf(out, "rate:     %" PRIu64 " Hz asked, %.0f Hz achieved\n", sum->rate, achieved);
    fprintf(out, "samples:  %" PRId64 ", for %.3f s\n", sum->samples,
            seconds_of(sum->sampled_time));
    if (sum->recording & PROF_RECORDED_STACKS)
        fprintf(out, "stacks:   %.1f%% of the time truncated, %.1f%% without one\n",
                percent_of(sum->truncated_time, sum->sampled_time + stackless),
                percent_of(stackless, sum->sampled_time + stackless));
    fprintf(out, "cpu time: %.3f s user, %.3f s system\n", seconds_of(sum->user_time),
            seconds_of(sum->system_time));
    fprintf(out, "threads:  %" PRIu64 "\n", sum->threads_seen);
}

static void write_modules(const struct profile *profile, FILE *out)
{
    size_t instrumented = 0;
    size_t symbols = 0;
    for (uint32_t number = 1; number < profile->modules.count; number++) {
        instrumented += (profile_module(profile, number)->flags & PROF_MODULE_INSTRUMENTED) != 0;
        symbols += profile_module(profile, number)->symbol_count;
    }
    fprintf(out, "modules:  %zu, %zu instrumented\n", profile->modules.count - 1, instrumented);
    fprintf(out, "symbols:  %zu read\n", symbols);
}

static void write_losses(const struct profile *profile, FILE *out)
{
    if (profile->recorded & PROF_RECORDED_RANGE)
        fputs("limited:  to the addresses given to monitor()\n", out);
    if (profile->recorded & PROF_RECORDED_PAUSES)
        fputs("paused:   for part of the run\n", out);
    if (!profile->losses.count)
        fputs("lost:     nothing\n", out);
    for (size_t i = 0; i < profile->losses.count; i++) {
        char *text = loss_describe(&profile->losses.items[i]);
        fputs("lost:     ", out);
        write_printable(out, text);
        fputc('\n', out);
        free(text);
    }
}

void write_summary(const struct profile *profile, FILE *out)
{
    struct process sum = sum_processes(profile);
    if (profile->processes.count == 1)
        write_run(&sum, out);
    else
        fprintf(out, "profiles: %zu\n", profile->processes.count);
    if (*sum.reason) {
        fprintf(out, "threads:  %" PRIu64 "\n", sum.threads_seen);
    } else {
        write_sampling(&sum, time_without_stack(profile), out);
        write_modules(profile, out);
    }
    write_losses(profile, out);
}
