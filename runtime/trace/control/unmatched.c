#include "trace/control/unmatched.h"

#include "base/message.h"
#include "trace/control/selection.h"

#define REBUILD "rebuild with profcc --prof-probes='%s'"
#define LIST_THEM "the option what lists the program's"

/* Levels and numbers are ranges, which may well be empty, so only the names are checked. */
static void warn_of_rule(struct prof_rule *rule)
{
    const struct prof_selector names = {rule->selector.component, rule->selector.group, 0,
                                        UINT32_MAX, PROF_LEVEL_LIMIT};
    if (rule->warned || !rule->set || !names.component || prof_trace_selects_any(&names))
        return;
    rule->warned = true;
    if (names.group)
        prof_message("PROFTRACE: \"%s{%s}\" matches no tracepoint; " LIST_THEM, names.component,
                     names.group);
    else
        prof_message("PROFTRACE: \"%s\" matches no tracepoint; " LIST_THEM, names.component);
}

static void warn_of_functions(struct prof_pattern *pattern)
{
    bool lacks_values = pattern->wants_values && !pattern->matched_values;
    if (pattern->warned || pattern->excludes || (pattern->matched && !lacks_values))
        return;
    pattern->warned = true;
    if (pattern->matched)
        prof_message("PROFTRACE: \"%s\" matches no function probed with its arguments; " REBUILD,
                     pattern->text, pattern->name);
    else if (prof_trace_meets_foreign_probes(pattern))
        prof_message(
            "PROFTRACE: \"%s\" matches no probed function; drop -fpatchable-function-entry "
            "and -fxray-instrument, whose sites displace the probes, or " REBUILD,
            pattern->text, pattern->name);
    else if (pattern->lacks_scope)
        prof_message("PROFTRACE: \"%s\" matches no probed function; names are qualified, so try "
                     "'*::%s', or if it was inlined, " REBUILD,
                     pattern->text, pattern->name, pattern->name);
    else
        prof_message("PROFTRACE: \"%s\" matches no probed function; if it was inlined, " REBUILD,
                     pattern->text, pattern->name);
}

static void warn_of_trigger(struct prof_trigger *trigger)
{
    struct prof_pattern *pattern = &trigger->pattern;
    if (trigger->kind == PROF_TRIGGER_METHOD || trigger->kind == PROF_TRIGGER_SLOW) {
        warn_of_functions(pattern);
        return;
    }
    bool is_mark = trigger->kind == PROF_TRIGGER_MARK;
    if (trigger->warned ||
        (is_mark ? pattern->matched : prof_trace_selects_any(&trigger->selector)))
        return;
    trigger->warned = true;
    if (is_mark)
        prof_message("PROFTRACE: \"%s\" matches no mark; rebuild with -DMARK", pattern->text);
    else
        prof_message("PROFTRACE: \"%s\" matches no tracepoint; " LIST_THEM, trigger->text);
}

void prof_trace_warn_of_unmatched(struct prof_trace_options *options)
{
    for (size_t i = 0; i < options->rule_count; i++)
        warn_of_rule(&options->rules[i]);
    for (size_t i = 0; i < options->pattern_count; i++)
        warn_of_functions(&options->patterns[i]);
    for (size_t i = 0; i < options->trigger_count; i++)
        warn_of_trigger(&options->triggers[i]);
}
