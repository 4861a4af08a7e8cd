/* The options of System V's prof, and those that choose the input and the output. */
#include "command/extension.h"

static bool set_order(struct request *request, const struct option_entry *option,
                      const char *argument, struct error *error)
{
    (void)argument, (void)error;
    if (request->order_letter && request->order_letter != option->letter)
        print_warning("-%c overrides -%c", option->letter, request->order_letter);
    request->order_letter = option->letter;
    request->query.flat.order = (enum flat_order)option->value;
    return true;
}

static bool set_addresses(struct request *request, const struct option_entry *option,
                          const char *argument, struct error *error)
{
    (void)argument, (void)error;
    enum address_base base = (enum address_base)option->value;
    if (request->output.addresses != ADDRESS_NONE && request->output.addresses != base)
        print_warning("-%c overrides -%c", option->letter, base == ADDRESS_OCTAL ? 'x' : 'o');
    request->output.addresses = base;
    return true;
}

static bool set_scope(struct request *request, const struct option_entry *option,
                      const char *argument, struct error *error)
{
    (void)argument, (void)error;
    if (request->scope_letter && request->scope_letter != option->letter)
        print_warning("-%c overrides -%c", option->letter, request->scope_letter);
    request->scope_letter = option->letter;
    return true;
}

static bool add_input(struct request *request, const struct option_entry *option,
                      const char *argument, struct error *error)
{
    (void)option, (void)error;
    *LIST_APPEND(&request->inputs) = argument;
    return true;
}

static bool set_format(struct request *request, const struct option_entry *option,
                       const char *argument, struct error *error)
{
    (void)option;
    request->format = find_output_format(argument);
    if (request->format)
        return true;
    char *formats = list_output_formats(0);
    error_set(error, "unknown format '%s'; choose from %s", argument, formats);
    free(formats);
    return false;
}

static const struct option_entry flat_options[] = {
    {'t', .help = "sort by falling time (the default)", .apply = set_order, .value = ORDER_TIME},
    {'c', .help = "sort by falling calls", .apply = set_order, .value = ORDER_CALLS},
    {'a', .help = "sort by rising address", .apply = set_order, .value = ORDER_ADDRESS},
    {'n', .help = "sort by name", .apply = set_order, .value = ORDER_NAME},
    {'o', .help = "show addresses in octal", .apply = set_addresses, .value = ADDRESS_OCTAL},
    {'x', .help = "show addresses in hexadecimal", .apply = set_addresses,
     .value = ADDRESS_HEXADECIMAL},
    {'g', .help = "give static functions and marks rows of their own", .apply = set_scope},
    {'l',
     .help = "give a static function's time to the global function before it in memory (the "
             "default here; in a tree, to its caller)",
     .apply = set_scope},
    {'z', .help = "also list functions with neither time nor calls", OPTION_FLAG(query.flat.zeros)},
    {'h', .help = "leave out the heading", OPTION_FLAG(output.no_heading)},
    {'s', .help = "summarise the run on stderr", OPTION_FLAG(summary)},
    {'C', .help = "demangle C++ names (the other views always do)",
     OPTION_FLAG(query.flat.demangle)},
    {0},
};

static const struct option_entry file_options[] = {
    {'m', .argument = "mdata",
     .help = "read this instead of mon.out; repeat it, or name a directory, to sum profiles",
     .apply = add_input},
    {.name = "debug-dir",
     .argument = "DIR",
     .help = "also look here for separate debug files",
     OPTION_TEXT(load.symbols.debug_directory)},
    {.name = "format",
     .argument = "X",
     .help = "write one of the formats below",
     .apply = set_format},
    {.name = "output",
     .argument = "FILE",
     .help = "write to this file instead of stdout",
     OPTION_TEXT(output_path)},
    {'V', "version", .help = "print the version on stderr", OPTION_FLAG(version)},
    {.name = "help", .help = "print this help", OPTION_FLAG(help)},
    {0},
};

enum { ALL_VIEWS = VIEW_FLAT | VIEW_TREE | VIEW_GRAPH | VIEW_CLASSES };

static const struct output_format formats[] = {
    {"text", ALL_VIEWS, VIEW_FLAT, .spends_tree = true, .for_reading = true, .write = write_text},
    {"json", ALL_VIEWS, VIEW_FLAT, .spends_tree = true, .write = write_json},
    {"csv", ALL_VIEWS, VIEW_FLAT, .spends_tree = true, .write = write_csv},
    {0},
};

PROF_EXTENSION(flat, .heading = "The flat profile", .rank = 10, .options = flat_options);
PROF_EXTENSION(files, .heading = "Input and output", .rank = 40, .options = file_options,
               .outputs = formats);
