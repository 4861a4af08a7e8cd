#include "core/process.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/output.h"
#include "core/run.h"

#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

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
    /* A filter that forbids this hardly allows vfork. */
    long id = PROF_SYSTEM(getpid);
    return id == prof_process.id || id < 0;
}

bool prof_process_is_first(void)
{
    return !prof_process.forked && !prof_run.is_inherited;
}

uint64_t prof_process_age(void)
{
    /* It stands still once a filter forbids reading the clock. */
    static _Atomic uint64_t latest;
    uint64_t now = prof_read_clock(CLOCK_MONOTONIC);
    if (now)
        latest = now;
    return latest > prof_process.start_time ? latest - prof_process.start_time : 0;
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

/* A relative name counts from where the program started or, if it is not there, the run. */
static void read_directory(void)
{
    static char path[PROF_PATH_SIZE];
    const char *directory = prof_process_variable("PROFDIR");
    prof_process.writes_profile = !prof_process.privileged && !(directory && !*directory);
    if (!directory || !*directory)
        return;
    bool is_elsewhere =
        prof_run.is_inherited && PROF_SYSTEM(faccessat, AT_FDCWD, directory, F_OK) < 0;
    int error = is_elsewhere ? prof_join_path(path, prof_run.directory, directory)
                             : prof_absolute_path(path, directory);
    prof_process.directory = error ? directory : path;
}

/* With an absolute PROFDIR, or an empty one, other programs have nothing to learn of the run. */
static void read_run(void)
{
    const char *directory = prof_process_variable("PROFDIR");
    prof_run_start(prof_process_variable(PROF_RUN_VARIABLE), prof_process.start_real_time);
    if (prof_process.privileged || (directory && (!*directory || *directory == '/')))
        prof_run.variable = NULL;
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

static void read_names(int argc, char **argv)
{
    const char *name = argc > 0 && argv && argv[0] ? prof_keep_text(prof_base_name(argv[0])) : NULL;
    prof_process.name = name && *name ? name : "program";
    struct utsname system;
    prof_process.host = PROF_SYSTEM(uname, &system) == 0 ? prof_keep_text(system.nodename) : NULL;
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
    read_names(argc, argv);
    read_options();
    read_run();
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
