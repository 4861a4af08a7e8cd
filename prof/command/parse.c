/* Turns the command line into a request, by the tables of all extensions. */
#include "command/extension.h"

#include <getopt.h>
#include <stdarg.h>
#include <string.h>

/* What getopt_long gives for an operand, and for the first entry of the table. */
enum { OPERAND = 1, FIRST_ENTRY = 256 };

struct parser {
    LIST(const struct option_entry *) entries;
    LIST(struct option) long_options;
    LIST(char) letters;
};

enum status usage_error(const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    print_error("%s", error.text);
    fputs("Try 'prof --help' for the usage.\n", stderr);
    return STATUS_BAD_USAGE;
}

static void add_option(struct parser *parser, const struct option_entry *entry)
{
    int code = FIRST_ENTRY + (int)parser->entries.count;
    int argument = entry->optional ? optional_argument : required_argument;
    *LIST_APPEND(&parser->entries) = entry;
    if (entry->name)
        *LIST_APPEND(&parser->long_options) =
            (struct option){entry->name, entry->argument ? argument : no_argument, NULL, code};
    if (entry->letter)
        *LIST_APPEND(&parser->letters) = entry->letter;
    if (entry->letter && entry->argument)
        *LIST_APPEND(&parser->letters) = ':';
}

static void gather_tables(struct parser *parser, struct request *request)
{
    /* Operands come in order, and a missing argument is told from an unknown option. */
    *LIST_APPEND(&parser->letters) = '-';
    *LIST_APPEND(&parser->letters) = ':';
    LIST(const struct input_format *) inputs = {0};
    size_t count;
    const struct extension *const *all = extensions(&count);
    for (size_t i = 0; i < count; i++) {
        for (const struct option_entry *entry = all[i]->options; entry && entry->apply; entry++)
            add_option(parser, entry);
        for (const struct input_format *input = all[i]->inputs; input && input->name; input++)
            *LIST_APPEND(&inputs) = input;
    }
    *LIST_APPEND(&parser->letters) = '\0';
    *LIST_APPEND(&parser->long_options) = (struct option){0};
    request->load.formats = inputs.items;
    request->load.format_count = inputs.count;
}

static const struct option_entry *find_entry(const struct parser *parser, int code)
{
    for (size_t i = 0; i < parser->entries.count; i++)
        if (code == FIRST_ENTRY + (int)i || (code && code == parser->entries.items[i]->letter))
            return parser->entries.items[i];
    return NULL;
}

static bool refuse(const struct option_entry *entry, const char *reason)
{
    if (entry->name)
        usage_error("--%s: %s", entry->name, reason);
    else
        usage_error("-%c: %s", entry->letter, reason);
    return false;
}

/* Options that each run in place of the report cannot be combined. Any may follow --serve, whose
 * command is its format's. */
static bool apply_entry(struct request *request, const struct option_entry *entry,
                        const char *argument, struct error *error)
{
    enum status (*earlier)(struct request *) = request->command;
    bool is_replaceable = !earlier || earlier == request->format->command;
    if (!entry->apply(request, entry, argument, error))
        return false;
    return is_replaceable || request->command == earlier ||
           FAIL(error, "cannot be shown together with the view that an earlier option chose");
}

static bool apply(const struct parser *parser, struct request *request, int code, const char *word)
{
    if (code == OPERAND) {
        *LIST_APPEND(&request->operands) = optarg;
        return true;
    }
    bool misused = code == '?' || code == ':';
    const struct option_entry *entry = find_entry(parser, misused ? optopt : code);
    if (!entry) {
        if (optopt)
            usage_error("unknown option -%c", optopt);
        else
            usage_error("unknown or ambiguous option %s", word);
        return false;
    }
    const char *argument = entry->argument ? optarg : NULL;
    if (code == '?')
        return refuse(entry, "takes no argument");
    if (code == ':' || (argument && !*argument))
        return refuse(entry, "needs an argument");
    struct error error;
    return apply_entry(request, entry, argument, &error) || refuse(entry, error.text);
}

bool request_parse(struct request *request, int argument_count, char **arguments)
{
    *request = (struct request){.format = find_output_format("text")};
    struct parser parser = {0};
    gather_tables(&parser, request);
    optind = 0;
    bool valid = true;
    while (valid) {
        int code = getopt_long(argument_count, arguments, parser.letters.items,
                               parser.long_options.items, NULL);
        if (code == -1)
            break;
        valid = apply(&parser, request, code, arguments[optind - 1]);
    }
    for (int i = optind; valid && i < argument_count; i++)
        *LIST_APPEND(&request->operands) = arguments[i];
    free((void *)parser.entries.items);
    free(parser.long_options.items);
    free(parser.letters.items);
    return valid;
}

void request_free(struct request *request)
{
    free((void *)request->inputs.items);
    free((void *)request->operands.items);
    free((void *)request->load.formats);
    free(request->query.steps.items);
}
