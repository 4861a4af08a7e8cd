#include "trace/options/parser.h"

static const struct {
    const char *name;
    enum prof_action action;
} actions[] = {
    {"suspend", PROF_ACTION_SUSPEND},
    {"resume", PROF_ACTION_RESUME},
    {"suspendthis", PROF_ACTION_SUSPEND_THIS},
    {"resumethis", PROF_ACTION_RESUME_THIS},
    {"snap", PROF_ACTION_SNAP},
    {"sysdump", PROF_ACTION_SYSDUMP},
    {"threaddump", PROF_ACTION_THREADDUMP},
    {"javadump", PROF_ACTION_THREADDUMP},
    {"heapdump", PROF_ACTION_HEAPDUMP},
    {"profile", PROF_ACTION_PROFILE},
    {"stacktrace", PROF_ACTION_STACKTRACE},
    {"sleep", PROF_ACTION_SLEEP},
    {"abort", PROF_ACTION_ABORT},
    {"segv", PROF_ACTION_SEGV},
};

static bool take_action(struct prof_parser *parser, struct prof_span *fields,
                        enum prof_action *action)
{
    struct prof_span text = prof_span_take(fields);
    char names[PROF_MISTAKE_SIZE];
    size_t used = 0;
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (prof_span_is(text, actions[i].name)) {
            *action = actions[i].action;
            return true;
        }
        used +=
            prof_format(names + used, sizeof names - used, "%s%s", i ? ", " : "", actions[i].name);
    }
    return prof_span_is_empty(text) ||
           prof_parser_reject(parser, text, "expected one of %s", names);
}

static bool take_count(struct prof_parser *parser, struct prof_span *fields, uint64_t *count)
{
    struct prof_span text = prof_span_take(fields);
    return prof_span_is_empty(text) || prof_span_number(text, count) ||
           prof_parser_reject(parser, text, "expected a number");
}

static bool take_pattern(struct prof_parser *parser, struct prof_span *fields,
                         struct prof_trigger *trigger)
{
    struct prof_span text = prof_span_take(fields);
    if (!prof_parse_pattern(parser, text, &trigger->pattern))
        return false;
    trigger->pattern.wants_values = false;
    return !trigger->pattern.excludes ||
           prof_parser_reject(parser, text, "expected a glob without !");
}

static bool take_action_and_counts(struct prof_parser *parser, struct prof_span *fields,
                                   enum prof_action *action, struct prof_trigger *trigger)
{
    return take_action(parser, fields, action) && take_count(parser, fields, &trigger->delay) &&
           take_count(parser, fields, &trigger->match);
}

static bool parse_method(struct prof_parser *parser, struct prof_span *fields,
                         struct prof_trigger *trigger)
{
    return take_pattern(parser, fields, trigger) && take_action(parser, fields, &trigger->action) &&
           take_action_and_counts(parser, fields, &trigger->exit_action, trigger);
}

static bool parse_mark(struct prof_parser *parser, struct prof_span *fields,
                       struct prof_trigger *trigger)
{
    prof_span_skip(fields, "M."); /* as reports name it */
    return take_pattern(parser, fields, trigger) &&
           take_action_and_counts(parser, fields, &trigger->action, trigger);
}

static bool parse_tpnid(struct prof_parser *parser, struct prof_span *fields,
                        struct prof_trigger *trigger)
{
    return prof_parse_selector(parser, prof_span_take(fields), &trigger->selector) &&
           take_action_and_counts(parser, fields, &trigger->action, trigger);
}

static bool parse_group(struct prof_parser *parser, struct prof_span *fields,
                        struct prof_trigger *trigger)
{
    return prof_parse_selector(parser, prof_span_of("all"), &trigger->selector) &&
           prof_parse_name(parser, prof_span_take(fields), &trigger->selector.group) &&
           take_action_and_counts(parser, fields, &trigger->action, trigger);
}

static bool parse_slow(struct prof_parser *parser, struct prof_span *fields,
                       struct prof_trigger *trigger)
{
    if (!take_pattern(parser, fields, trigger))
        return false;
    struct prof_span duration = prof_span_take(fields);
    if (!prof_span_duration(duration, 0, &trigger->duration))
        return prof_parser_reject(parser, duration, "expected a time in ns, us, ms or s, as 5ms");
    return take_action(parser, fields, &trigger->action) &&
           take_count(parser, fields, &trigger->match);
}

static const struct form {
    const char *name;
    const char *fields;
    enum prof_trigger_kind kind;
    bool (*parse)(struct prof_parser *parser, struct prof_span *fields,
                  struct prof_trigger *trigger);
} forms[] = {
    {"method", "spec,entry action,exit action,delay,match", PROF_TRIGGER_METHOD, parse_method},
    {"tpnid", "comp.N,action,delay,match", PROF_TRIGGER_SELECTOR, parse_tpnid},
    {"group", "name,action,delay,match", PROF_TRIGGER_SELECTOR, parse_group},
    {"mark", "name,action,delay,match", PROF_TRIGGER_MARK, parse_mark},
    {"slow", "spec,duration,action,match", PROF_TRIGGER_SLOW, parse_slow},
};

static bool add_trigger(struct prof_parser *parser, const struct form *form, struct prof_span text,
                        struct prof_span fields)
{
    struct prof_trace_options *options = parser->options;
    if (options->trigger_count == PROF_TRIGGER_LIMIT)
        return prof_parser_reject(parser, text, "at most %d triggers are allowed",
                                  PROF_TRIGGER_LIMIT);
    struct prof_trigger *trigger = &options->triggers[options->trigger_count++];
    prof_zero(trigger, sizeof *trigger);
    trigger->kind = form->kind;
    trigger->match = PROF_UNLIMITED;
    if (!form->parse(parser, &fields, trigger))
        return false;
    if (!prof_span_is_empty(fields) || (!trigger->action && !trigger->exit_action))
        return prof_parser_reject(parser, fields, "expected %s{%s}, with an action", form->name,
                                  form->fields);
    return prof_parser_keep(parser, text, &trigger->text);
}

static bool parse_one(struct prof_parser *parser, struct prof_span text)
{
    if (prof_span_is(text, "none")) {
        parser->options->trigger_count = 0;
        parser->options->requests.clears_triggers = true;
        return true;
    }
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        struct prof_span fields = text;
        if (prof_span_skip(&fields, forms[i].name) && prof_span_unbrace(&fields))
            return add_trigger(parser, &forms[i], text, fields);
    }
    return prof_parser_reject(parser, text,
                              "expected method{...}, tpnid{...}, group{...}, mark{...}, slow{...} "
                              "or none");
}

PROF_OPTION_PARSER(prof_parse_trigger)
{
    prof_span_unbrace(&value);
    do {
        if (!parse_one(parser, prof_span_take(&value)))
            return false;
    } while (!prof_span_is_empty(value));
    return true;
}

bool prof_trace_options_use_action(const struct prof_trace_options *options,
                                   enum prof_action action)
{
    for (size_t i = 0; i < options->trigger_count; i++)
        if (options->triggers[i].action == action || options->triggers[i].exit_action == action)
            return true;
    return false;
}
