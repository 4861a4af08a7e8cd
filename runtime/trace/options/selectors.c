/* Which tracepoints go where. */
#include "trace/options/parser.h"

static bool reject_selector(struct prof_parser *parser, struct prof_span text)
{
    return prof_parser_reject(parser, text,
                              "expected all, comp, comp{levelN} (N from 0 to 9), comp{group}, "
                              "comp.N or comp.N-M");
}

static bool is_name_character(char character)
{
    char letter = (char)(character | ('a' - 'A'));
    return (letter >= 'a' && letter <= 'z') || (character >= '0' && character <= '9') ||
           character == '_' || (unsigned char)character > 0x7f;
}

bool prof_parse_name(struct prof_parser *parser, struct prof_span text, const char **name)
{
    bool valid = !prof_span_is_empty(text);
    for (const char *cursor = text.start; cursor < text.end; cursor++)
        valid &= is_name_character(*cursor);
    if (!valid)
        return prof_parser_reject(parser, text, "expected a name of letters, digits and _");
    return prof_parser_keep(parser, text, name);
}

static bool parse_numbers(struct prof_span text, struct prof_selector *selector)
{
    struct prof_span from, to;
    uint64_t first, last;
    if (!prof_span_split(text, '-', &from, &to))
        to = from;
    if (!prof_span_number(from, &first) || !prof_span_number(to, &last) || first > last ||
        last > UINT32_MAX)
        return false;
    selector->first = (uint32_t)first;
    selector->last = (uint32_t)last;
    return true;
}

bool prof_parse_selector(struct prof_parser *parser, struct prof_span text,
                         struct prof_selector *selector)
{
    *selector = (struct prof_selector){.last = UINT32_MAX, .level = PROF_LEVEL_LIMIT};
    struct prof_span component, numbers;
    if (prof_span_split(text, '.', &component, &numbers) && !parse_numbers(numbers, selector))
        return reject_selector(parser, text);
    return prof_span_is(component, "all") ||
           prof_parse_name(parser, component, &selector->component) ||
           reject_selector(parser, text);
}

static bool parse_qualifier(struct prof_parser *parser, struct prof_span text,
                            struct prof_selector *selector)
{
    struct prof_span digits = text;
    uint64_t level;
    if (!prof_span_skip(&digits, "level") || !prof_span_number(digits, &level))
        return prof_parse_name(parser, text, &selector->group);
    selector->level = (uint32_t)level;
    return level <= PROF_LEVEL_LIMIT || reject_selector(parser, text);
}

static bool covers(const struct prof_selector *wide, const struct prof_selector *narrow)
{
    return (!wide->component || wide->component == narrow->component) &&
           (!wide->group || wide->group == narrow->group) && wide->first <= narrow->first &&
           wide->last >= narrow->last && wide->level >= narrow->level;
}

/* Rules that the new one overrides are dropped, so that switching to and fro meets no limit. */
static bool add_rule(struct prof_parser *parser, const struct prof_rule *rule)
{
    struct prof_trace_options *options = parser->options;
    size_t kept = 0;
    for (size_t i = 0; i < options->rule_count; i++) {
        const struct prof_rule *old = &options->rules[i];
        if (!covers(&rule->selector, &old->selector) ||
            ((old->set | old->cleared) & ~(rule->set | rule->cleared)))
            options->rules[kept++] = *old;
    }
    if (kept == PROF_RULE_LIMIT)
        return prof_parser_reject(parser, parser->option, "at most %d selectors are allowed",
                                  PROF_RULE_LIMIT);
    options->rules[kept] = *rule;
    options->rule_count = kept + 1;
    return true;
}

static bool parse_rules(struct prof_parser *parser, const struct prof_option *option,
                        struct prof_span text)
{
    struct prof_rule rule = {
        .option = option->name, .set = option->set, .cleared = option->cleared};
    if (option->set && prof_span_skip(&text, "!")) {
        rule.cleared = rule.set;
        rule.set = 0;
    }
    struct prof_span head, qualifiers;
    bool qualified = prof_span_split(text, '{', &head, &qualifiers);
    if (!prof_parse_selector(parser, head, &rule.selector))
        return false;
    if (!qualified)
        return add_rule(parser, &rule);

    qualifiers = prof_span_trim((struct prof_span){head.end, text.end});
    if (!prof_span_unbrace(&qualifiers) || rule.selector.last != UINT32_MAX)
        return reject_selector(parser, text);
    do {
        struct prof_rule narrowed = rule;
        if (!parse_qualifier(parser, prof_span_take(&qualifiers), &narrowed.selector) ||
            !add_rule(parser, &narrowed))
            return false;
    } while (!prof_span_is_empty(qualifiers));
    return true;
}

PROF_OPTION_PARSER(prof_parse_destination)
{
    if (prof_span_is_empty(value))
        value = prof_span_of("all");
    prof_span_unbrace(&value);
    do {
        if (!parse_rules(parser, option, prof_span_take(&value)))
            return false;
    } while (!prof_span_is_empty(value));
    return true;
}

static bool name_matches(const char *wanted, const char *name)
{
    return !wanted || prof_span_is(prof_span_of(name), wanted);
}

bool prof_selector_matches(const struct prof_selector *selector,
                           const struct prof_point_identity *point)
{
    return point->level <= selector->level && point->number >= selector->first &&
           point->number <= selector->last && name_matches(selector->component, point->component) &&
           name_matches(selector->group, point->group);
}

unsigned prof_trace_options_destinations(const struct prof_trace_options *options,
                                         const struct prof_point_identity *point)
{
    unsigned destinations = 0;
    for (size_t i = 0; i < options->rule_count; i++) {
        const struct prof_rule *rule = &options->rules[i];
        if (prof_selector_matches(&rule->selector, point))
            destinations = (destinations & ~(unsigned)rule->cleared) | rule->set;
    }
    return destinations;
}
