#include "trace/options/parser.h"

#define JAVA_PREFIX "-Xtrace:"
#define MILLISECOND UINT64_C(1000000)

enum { LEAST_SIZE = 1 << 10, BUFFER_SIZE_LIMIT = 1 << 30, DEFAULT_SLEEP_MILLISECONDS = 30000 };

static bool parse_count(struct prof_parser *parser, struct prof_span text, uint64_t least,
                        uint64_t most, uint64_t *count)
{
    if (prof_span_number(text, count) && *count >= least && *count <= most)
        return true;
    return prof_parser_reject(parser, text, "expected a number from %lu to %lu", least, most);
}

static bool has_character(struct prof_span text, char character)
{
    struct prof_span before, after;
    return prof_span_split(text, character, &before, &after);
}

static bool parse_file(struct prof_parser *parser, struct prof_span *fields,
                       struct prof_trace_output *output)
{
    *output = (struct prof_trace_output){0};
    prof_span_unbrace(fields);
    if (prof_span_is(*fields, "none")) {
        prof_span_take(fields);
        return true;
    }
    struct prof_span path = prof_span_take(fields);
    struct prof_span size = prof_span_take(fields);
    if (prof_span_is_empty(path))
        return prof_parser_reject(parser, path, "expected a file's name, or none");
    if (!prof_span_is_empty(size) && (!prof_span_bytes(size, &output->size) ||
                                      output->size < LEAST_SIZE || output->size > INT64_MAX))
        return prof_parser_reject(parser, size, "expected a size of 1k or more, in k, m or g");
    return prof_parser_keep(parser, path, &output->path);
}

static bool check_wrapping(struct prof_parser *parser, const struct prof_trace_output *output)
{
    return !output->size || output->size / 2 >= LEAST_SIZE ||
           prof_parser_reject(parser, parser->option, "a file that wraps needs 2k or more");
}

static PROF_OPTION_PARSER(parse_output)
{
    struct prof_trace_output *output = &parser->options->output;
    if (!parse_file(parser, &value, output))
        return false;
    if (prof_span_is_empty(value))
        return check_wrapping(parser, output);
    uint64_t generations;
    if (!parse_count(parser, value, 2, PROF_GENERATION_LIMIT, &generations))
        return false;
    output->generations = (uint32_t)generations;
    if (!output->size || !has_character(prof_span_of(output->path), '#'))
        return prof_parser_reject(parser, value, "generations need a size, and a # in the name");
    return true;
}

static PROF_OPTION_PARSER(parse_exception_output)
{
    if (!parse_file(parser, &value, &parser->options->exception_output))
        return false;
    if (!prof_span_is_empty(value))
        return prof_parser_reject(parser, value, "expected {file,size}");
    return check_wrapping(parser, &parser->options->exception_output);
}

static PROF_OPTION_PARSER(parse_buffers)
{
    struct prof_trace_options *options = parser->options;
    prof_span_unbrace(&value);
    do {
        struct prof_span field = prof_span_take(&value);
        if (prof_span_is(field, "dynamic") || prof_span_is(field, "nodynamic"))
            options->fixed_buffers = prof_span_is(field, "nodynamic");
        else if (!prof_span_bytes(field, &options->buffer_size) ||
                 options->buffer_size < LEAST_SIZE || options->buffer_size > BUFFER_SIZE_LIMIT)
            return prof_parser_reject(parser, field,
                                      "expected a size from 1k to 1g, dynamic or nodynamic");
    } while (!prof_span_is_empty(value));
    return true;
}

static bool expect_no_value(struct prof_parser *parser, struct prof_span value)
{
    return prof_span_is_empty(value) || prof_parser_reject(parser, value, "it takes no value");
}

static PROF_OPTION_PARSER(parse_suspend)
{
    parser->options->requests.state = PROF_TRACE_SUSPEND;
    return expect_no_value(parser, value);
}

static PROF_OPTION_PARSER(parse_resume)
{
    parser->options->requests.state = PROF_TRACE_RESUME;
    return expect_no_value(parser, value);
}

static PROF_OPTION_PARSER(parse_what)
{
    parser->options->requests.what = true;
    return expect_no_value(parser, value);
}

static bool parse_thread_count(struct prof_parser *parser, struct prof_span value, uint64_t *count)
{
    struct prof_trace_options *options = parser->options;
    options->requests.resets_counts = true;
    if (!parse_count(parser, value, 0, INT32_MAX, count))
        return false;
    if (options->resume_count && options->suspend_count)
        return prof_parser_reject(parser, parser->option,
                                  "only one of resumecount and suspendcount may be given");
    return true;
}

static PROF_OPTION_PARSER(parse_resume_count)
{
    return parse_thread_count(parser, value, &parser->options->resume_count);
}

static PROF_OPTION_PARSER(parse_suspend_count)
{
    return parse_thread_count(parser, value, &parser->options->suspend_count);
}

static PROF_OPTION_PARSER(parse_stack_depth)
{
    return parse_count(parser, value, 1, PROF_STACK_DEPTH_LIMIT, &parser->options->stack_depth);
}

static PROF_OPTION_PARSER(parse_sleep_time)
{
    return prof_span_duration(value, MILLISECOND, &parser->options->sleep_time) ||
           prof_parser_reject(parser, value, "expected a time in ns, us, ms (the default) or s");
}

static PROF_OPTION_PARSER(parse_least_duration)
{
    return prof_span_duration(value, MILLISECOND, &parser->options->least_duration) ||
           prof_parser_reject(parser, value, "expected a time in ns, us, ms (the default) or s");
}

static PROF_OPTION_PARSER(parse_clock)
{
    if (prof_span_is(value, "cycles"))
        parser->options->clock = PROF_TRACE_CLOCK_CYCLES;
    else if (prof_span_is(value, "monotonic"))
        parser->options->clock = PROF_TRACE_CLOCK_MONOTONIC;
    else
        return prof_parser_reject(parser, value, "expected cycles or monotonic");
    return true;
}

static PROF_OPTION_PARSER(parse_agent)
{
    struct prof_trace_requests *requests = &parser->options->requests;
    prof_span_unbrace(&value);
    if (prof_span_is_empty(value))
        return prof_parser_reject(parser, value, "expected a shared library's path");
    if (requests->agent_count == PROF_AGENT_LIMIT)
        return prof_parser_reject(parser, value, "at most %d agents are allowed", PROF_AGENT_LIMIT);
    return prof_parser_keep(parser, value, &requests->agents[requests->agent_count++]);
}

static const struct prof_option known_options[] = {
    {"minimal", prof_parse_destination, PROF_TO_MINIMAL, PROF_TO_MAXIMAL},
    {"maximal", prof_parse_destination, PROF_TO_MAXIMAL, PROF_TO_MINIMAL},
    {"count", prof_parse_destination, PROF_TO_COUNT, 0},
    {"print", prof_parse_destination, PROF_TO_PRINT, PROF_TO_IPRINT},
    {"iprint", prof_parse_destination, PROF_TO_IPRINT, PROF_TO_PRINT},
    {"external", prof_parse_destination, PROF_TO_EXTERNAL, 0},
    {"exception", prof_parse_destination, PROF_TO_EXCEPTION, 0},
    {"none", prof_parse_destination, 0, PROF_TO_ALL},
    {"methods", prof_parse_methods, 0, 0},
    {"output", parse_output, 0, 0},
    {"exception.output", parse_exception_output, 0, 0},
    {"buffers", parse_buffers, 0, 0},
    {"trigger", prof_parse_trigger, 0, 0},
    {"suspend", parse_suspend, 0, 0},
    {"resume", parse_resume, 0, 0},
    {"resumecount", parse_resume_count, 0, 0},
    {"suspendcount", parse_suspend_count, 0, 0},
    {"stackdepth", parse_stack_depth, 0, 0},
    {"sleeptime", parse_sleep_time, 0, 0},
    {"minduration", parse_least_duration, 0, 0},
    {"what", parse_what, 0, 0},
    {"properties", prof_parse_properties, 0, 0},
    {"agent", parse_agent, 0, 0},
    {"clock", parse_clock, 0, 0},
};

enum { OPTION_COUNT = sizeof known_options / sizeof *known_options };

static bool reject_unknown(struct prof_parser *parser, struct prof_span name)
{
    char names[PROF_MISTAKE_SIZE];
    size_t used = 0;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        used += prof_format(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                            known_options[i].name);
    return prof_parser_reject(parser, name, "expected one of %s (a list needs braces)", names);
}

/* In a file no shell has removed the quotes. */
static struct prof_span unquote(struct prof_span value)
{
    bool quoted = prof_span_size(value) >= 2 && (*value.start == '"' || *value.start == '\'') &&
                  value.end[-1] == *value.start;
    return quoted ? prof_span_trim((struct prof_span){value.start + 1, value.end - 1}) : value;
}

static bool parse_option(struct prof_parser *parser, struct prof_span text)
{
    parser->option = text;
    if (!prof_span_is_balanced(text))
        return prof_parser_reject(parser, text, "each { needs its }");
    struct prof_span name, value;
    prof_span_split(text, '=', &name, &value);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (prof_span_is(name, known_options[i].name))
            return known_options[i].parse(parser, &known_options[i], unquote(value));
    return reject_unknown(parser, name);
}

/* Takes what precedes the next "-Xtrace:", and removes that. */
static struct prof_span take_until_prefix(struct prof_span *text)
{
    struct prof_span taken = {text->start, text->start};
    for (; taken.end < text->end; taken.end++) {
        text->start = taken.end;
        if (prof_span_skip(text, JAVA_PREFIX))
            return taken;
    }
    text->start = text->end;
    return taken;
}

bool prof_parse_options(struct prof_parser *parser, struct prof_span text)
{
    while (!prof_span_is_empty(text)) {
        for (struct prof_span list = take_until_prefix(&text); !prof_span_is_empty(list);) {
            struct prof_span option = prof_span_take(&list);
            if (!prof_span_is_empty(option) && !parse_option(parser, option))
                return false;
        }
    }
    return true;
}

void prof_trace_options_reset(struct prof_trace_options *options, char *pool)
{
    prof_zero(options, offsetof(struct prof_trace_options, rules));
    options->pool = pool;
    options->stack_depth = PROF_STACK_DEPTH_LIMIT;
    options->sleep_time = DEFAULT_SLEEP_MILLISECONDS * MILLISECOND;
}

bool prof_trace_options_parse(struct prof_trace_options *options, const char *text,
                              prof_file_reader *read_file, char mistake[PROF_MISTAKE_SIZE])
{
    mistake[0] = '\0';
    struct prof_parser parser = {.options = options, .read_file = read_file, .mistake = mistake};
    prof_zero(&options->requests, sizeof options->requests);
    return prof_parse_options(&parser, prof_span_of(text));
}
