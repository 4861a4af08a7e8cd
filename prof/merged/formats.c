#include "command/extension.h"
#include "merged/merged.h"

static bool write_report(const struct report *report, const struct output *output,
                         struct error *error)
{
    (void)error;
    write_merged(report->profile, output->stream);
    return true;
}

static const struct input_format inputs[] = {{"merged profile", is_merged, .read = read_merged},
                                             {0}};

static const struct output_format outputs[] = {
    {"mon", VIEW_FLAT, VIEW_FLAT, .needs_samples = true, .needs_tree = true,
     .needs_all_functions = true, .sums_only = true, .binary = true, .write = write_report},
    {0},
};

PROF_EXTENSION(merged, .rank = 75, .inputs = inputs, .outputs = outputs);
