/* --processes. */
#include "command/extension.h"
#include "compare/spread.h"

static struct spread spread;
static struct spread base_spread;
static void (*write_spread)(const struct spread *, const struct report *, const struct output *);

static bool write_processes(const struct report *report, const struct output *output,
                            struct error *error)
{
    (void)error;
    if (report->profile->base)
        spread_subtract(&spread, &base_spread, report->profile);
    if (spread.blurred)
        print_warning("a merged profile has only each process's totals; read its inputs to compare "
                      "functions");
    write_spread(&spread, report, output);
    return true;
}

static enum status compare_processes(struct request *request)
{
    static const struct output_format format = {"processes", VIEW_FLAT, VIEW_FLAT,
                                                .write = write_processes};
    if (request->query.view || request->query.unit != UNIT_TIME || request->scope_letter == 'l')
        return usage_error("--processes is a view of its own, and goes with no other");
    if (request->format->write == write_text)
        write_spread = write_spread_text;
    else if (request->format->write == write_json)
        write_spread = write_spread_json;
    else if (request->format->write == write_csv)
        write_spread = write_spread_csv;
    else
        return usage_error("--processes can be written as text, json or csv");

    request->format = &format;
    request->scope_letter = 'g';
    request->query.flat.demangle = true;
    request->load.observe = spread_observe;
    request->load.context = &spread;
    request->base_context = &base_spread;
    enum status status = run_report(request);
    free(spread.functions.items);
    free(base_spread.functions.items);
    return status;
}

static bool choose(struct request *request, const struct option_entry *option, const char *argument,
                   struct error *error)
{
    (void)option, (void)argument, (void)error;
    request->command = compare_processes;
    return true;
}

static const struct option_entry options[] = {
    {.name = "processes",
     .help = "a row for each process or MPI rank, and each function's minimum, mean and maximum",
     .apply = choose},
    {0},
};

PROF_EXTENSION(processes, .heading = "Many processes", .rank = 45, .options = options);
