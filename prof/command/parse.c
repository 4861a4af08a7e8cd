/* Turns the command line into a request. */
#include "command/formats.h"
#include "command/options.h"

#include <getopt.h>
#include <stdarg.h>
#include <string.h>

/* What getopt_long gives for an operand, and for the first entry of the table. */
enum { OPERAND = 1, FIRST_ENTRY = 256 };

struct parser {
    LIST(struct option) long_options;
    LIST(char) letters;
};

void print_usage_error(const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    print_error("%s", error.text);
    fputs("Try 'prof --help' for the usage.\n", stderr);
}

static void add_option(struct parser *parser, const struct option_entry *entry)
{
    int code = FIRST_ENTRY + (int)(entry - option_table);
    int argument = entry->optional ? optional_argument : required_argument;
    if (entry->name)
        *LIST_APPEND(&parser->long_options) =
            (struct option){entry->name, entry->argument ? argument : no_argument, NULL, code};
    if (entry->letter)
        *LIST_APPEND(&parser->letters) = entry->letter;
    if (entry->letter && entry->argument)
        *LIST_APPEND(&parser->letters) = ':';
}

static struct parser make_parser(void)
{
    struct parser parser = {0};
    /* Operands come in order, and a missing argument is told from an unknown option. */
    *LIST_APPEND(&parser.letters) = '-';
    *LIST_APPEND(&parser.letters) = ':';
    for (const struct option_entry *entry = option_table; entry->help; entry++)
        add_option(&parser, entry);
    *LIST_APPEND(&parser.letters) = '\0';
    *LIST_APPEND(&parser.long_options) = (struct option){0};
    return parser;
}

static const struct option_entry *find_entry(int code)
{
    if (code >= FIRST_ENTRY)
        return &option_table[code - FIRST_ENTRY];
    for (const struct option_entry *entry = option_table; code && entry->help; entry++)
        if (entry->letter == code)
            return entry;
    return NULL;
}

static bool refuse(const struct option_entry *entry, const char *reason)
{
    return entry->name ? REFUSE("--%s: %s", entry->name, reason)
                       : REFUSE("-%c: %s", entry->letter, reason);
}

static bool apply(struct request *request, int code, const char *word)
{
    if (code == OPERAND) {
        *LIST_APPEND(&request->operands) = optarg;
        return true;
    }
    bool misused = code == '?' || code == ':';
    const struct option_entry *entry = find_entry(misused ? optopt : code);
    if (!entry)
        return optopt ? REFUSE("unknown option -%c", optopt)
                      : REFUSE("unknown or ambiguous option %s", word);
    const char *argument = entry->argument ? optarg : NULL;
    if (code == '?')
        return refuse(entry, "takes no argument");
    if (code == ':' || (argument && !*argument))
        return refuse(entry, "needs an argument");
    struct error error;
    return entry->apply(request, (struct given){entry, argument, &error}) ||
           refuse(entry, error.text);
}

bool request_parse(struct request *request, int argument_count, char **arguments)
{
    *request = (struct request){.load = {.formats = input_formats, .trace = &request->trace},
                                .trace.window = TRACE_WHOLE_WINDOW,
                                .thresholds = NO_THRESHOLDS};
    struct parser parser = make_parser();
    optind = 0;
    bool valid = true;
    while (valid) {
        int code = getopt_long(argument_count, arguments, parser.letters.items,
                               parser.long_options.items, NULL);
        if (code == -1)
            break;
        valid = apply(request, code, arguments[optind - 1]);
    }
    for (int i = optind; valid && i < argument_count; i++)
        *LIST_APPEND(&request->operands) = arguments[i];
    free(parser.long_options.items);
    free(parser.letters.items);
    return valid;
}

void request_free(struct request *request)
{
    free((void *)request->inputs.items);
    free((void *)request->operands.items);
    free((void *)request->trace.generations.items);
    free(request->live.processes.items);
    free(request->live.actions.items);
    pool_free(&request->strings);
    free(request->query.steps.items);
}
