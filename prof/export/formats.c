#include "command/extension.h"
#include "export/export.h"

enum { STACKS = VIEW_TREE | VIEW_FLAT };

static const struct output_format formats[] = {
    {"svg", STACKS, (enum view)STACKS, .write = write_flame_graph},
    {"folded", STACKS, (enum view)STACKS, .write = write_folded},
    {"pprof", STACKS, (enum view)STACKS, .binary = true, .write = write_pprof},
    {"callgrind", STACKS, (enum view)STACKS, .sums_only = true, .write = write_callgrind},
    {"gmon", VIEW_FLAT, VIEW_FLAT, .needs_samples = true, .needs_tree = true,
     .needs_all_functions = true, .sums_only = true, .binary = true, .write = write_gmon},
    {0},
};

PROF_EXTENSION(export, .rank = 70, .outputs = formats);
