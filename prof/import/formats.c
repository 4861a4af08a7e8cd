#include "command/extension.h"
#include "import/import.h"

static const struct input_format inputs[] = {
    {"gmon.out", is_gmon, .read = read_gmon},
    {"System V mon.out", is_system_v, .read = read_system_v},
    {0},
};

/* System V's file has no magic number, so it is tried after all others. */
PROF_EXTENSION(import, .rank = 99, .inputs = inputs);
