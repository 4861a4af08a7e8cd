#include "core/process.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/output.h"

#include <sys/auxv.h>

enum { QUOTED_ITEM_LIMIT = 200 };

struct prof_process prof_process;

/* libc has not set `environ` yet when a program's .preinit_array runs. */
static char **variables;

const char *prof_process_variable(const char *name)
{
    if (prof_process.privileged || !variables)
        return NULL;
    size_t length = prof_length(name);
    for (char **variable = variables; *variable; variable++)
        if (prof_equal_bytes(*variable, name, length) && (*variable)[length] == '=')
            return *variable + length + 1;
    return NULL;
}

bool prof_process_is_own(void)
{
    return PROF_SYSTEM(getpid) == prof_process.id;
}

uint64_t prof_process_age(void)
{
    return prof_read_clock(CLOCK_MONOTONIC) - prof_process.start_time;
}

static void read_options(void)
{
    struct prof_option_error error;
    if (prof_run_options_parse(prof_process_variable("PROFOPTS"), &prof_process.options, &error))
        return;
    int length = error.item_length < QUOTED_ITEM_LIMIT ? (int)error.item_length : QUOTED_ITEM_LIMIT;
    prof_message("PROFOPTS: cannot use \"%.*s\": expected %s; running with the defaults", length,
                 error.item, error.allowed);
}

static void read_directory(void)
{
    static char path[PROF_PATH_SIZE];
    const char *directory = prof_process_variable("PROFDIR");
    prof_process.writes_profile = !prof_process.privileged && !(directory && !*directory);
    if (directory && *directory)
        prof_process.directory = prof_absolute_path(path, directory) == 0 ? path : directory;
}

static void read_rank(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                        "SLURM_PROCID"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        const char *digit = prof_process_variable(names[index]);
        if (!digit || !*digit)
            continue;
        uint64_t rank = 0;
        for (; *digit >= '0' && *digit <= '9' && rank < UINT32_MAX; digit++)
            rank = rank * 10 + (uint64_t)(*digit - '0');
        if (*digit)
            continue;
        prof_process.rank = rank + 1;
        return;
    }
}

static void read_name(int argc, char **argv)
{
    const char *name = argc > 0 && argv && argv[0] ? prof_keep_text(prof_base_name(argv[0])) : NULL;
    prof_process.name = name && *name ? name : "program";
}

static void read_identity(void)
{
    prof_process.id = (int)PROF_SYSTEM(getpid);
    prof_process.start_time = prof_read_clock(CLOCK_MONOTONIC);
    prof_process.start_real_time = prof_read_clock(CLOCK_REALTIME);
}

void prof_process_describe(int argc, char **argv, char **environment)
{
    variables = environment;
    prof_process.privileged = prof_auxiliary_value(AT_SECURE) != 0;
    prof_process.parent_id = (int)PROF_SYSTEM(getppid);
    read_identity();
    read_name(argc, argv);
    read_options();
    read_directory();
    read_rank();
    prof_process.recording = !prof_process.options.paused;
}

void prof_process_fork_child(void)
{
    prof_process.parent_id = prof_process.id;
    prof_process.forked = true;
    read_identity();
}
