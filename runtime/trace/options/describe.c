/* The options as text again, for `what`. */
#include "trace/options/parser.h"

enum { OPTION_SIZE = 4200, DETAIL_SIZE = 2100 };

struct description {
    void (*visit)(const char *option, void *context);
    void *context;
};

static void say(const struct description *to, const char *pattern, ...) PROF_PRINTF(2, 3);
static void say(const struct description *to, const char *pattern, ...)
{
    char option[OPTION_SIZE];
    va_list arguments;
    va_start(arguments, pattern);
    prof_format_list(option, sizeof option, pattern, arguments);
    va_end(arguments);
    to->visit(option, to->context);
}

static void describe_rule(const struct description *to, const struct prof_rule *rule)
{
    const struct prof_selector *selector = &rule->selector;
    char detail[DETAIL_SIZE];
    detail[0] = '\0';
    if (selector->group)
        prof_format(detail, sizeof detail, "{%s}", selector->group);
    else if (selector->level < PROF_LEVEL_LIMIT)
        prof_format(detail, sizeof detail, "{level%u}", selector->level);
    else if (selector->first == selector->last)
        prof_format(detail, sizeof detail, ".%u", selector->first);
    else if (selector->first || selector->last < UINT32_MAX)
        prof_format(detail, sizeof detail, ".%u-%u", selector->first, selector->last);
    bool negated = !rule->set && rule->cleared != PROF_TO_ALL;
    say(to, "%s=%s%s%s", rule->option, negated ? "!" : "",
        selector->component ? selector->component : "all", detail);
}

static void describe_output(const struct description *to, const char *name,
                            const struct prof_trace_output *output)
{
    if (output->generations)
        say(to, "%s={%s,%lu,%u}", name, output->path, output->size, output->generations);
    else if (output->size)
        say(to, "%s={%s,%lu}", name, output->path, output->size);
    else if (output->path)
        say(to, "%s={%s}", name, output->path);
}

void prof_trace_options_describe(const struct prof_trace_options *options,
                                 void (*visit)(const char *option, void *context), void *context)
{
    const struct description to = {visit, context};
    for (size_t i = 0; i < options->rule_count; i++)
        describe_rule(&to, &options->rules[i]);
    for (size_t i = 0; i < options->pattern_count; i++)
        say(&to, "methods={%s}", options->patterns[i].text);
    for (size_t i = 0; i < options->trigger_count; i++)
        say(&to, "trigger=%s", options->triggers[i].text);
    describe_output(&to, "output", &options->output);
    describe_output(&to, "exception.output", &options->exception_output);
    const char *growth = options->fixed_buffers ? "nodynamic" : "dynamic";
    if (options->buffer_size)
        say(&to, "buffers={%lu,%s}", options->buffer_size, growth);
    else
        say(&to, "buffers=%s", growth);
    if (options->clock)
        say(&to, "clock=%s", options->clock == PROF_TRACE_CLOCK_CYCLES ? "cycles" : "monotonic");
    if (options->resume_count)
        say(&to, "resumecount=%lu", options->resume_count);
    if (options->suspend_count)
        say(&to, "suspendcount=%lu", options->suspend_count);
    if (options->least_duration)
        say(&to, "minduration=%luns", options->least_duration);
    say(&to, "stackdepth=%lu", options->stack_depth);
    say(&to, "sleeptime=%lu.%06lums", options->sleep_time / 1000000, options->sleep_time % 1000000);
}
