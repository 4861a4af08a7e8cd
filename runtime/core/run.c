#include "core/run.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/output.h"

#include <fcntl.h>
#include <sys/stat.h>

struct prof_run prof_run;

static dev_t device;
static ino_t inode;

uint64_t prof_take_field(const char **text)
{
    uint64_t number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        number = number * 10 + (uint64_t)(**text - '0');
    if (**text != ':')
        return 0;
    ++*text;
    return number;
}

/* ID:DIRECTORY */
static bool read_variable(const char *value)
{
    prof_run.id = prof_take_field(&value);
    if (!prof_run.id || *value != '/')
        return false;
    prof_run.directory = prof_keep_text(value);
    return true;
}

void prof_run_start(const char *value, uint64_t now)
{
    char text[PROF_PATH_SIZE + sizeof PROF_RUN_VARIABLE "=18446744073709551615:"];
    prof_run.is_inherited = value && read_variable(value);
    if (!prof_run.is_inherited) {
        prof_run.id = now;
        if (PROF_SYSTEM(getcwd, text, PROF_PATH_SIZE) > 0 && *text == '/')
            prof_run.directory = prof_keep_text(text);
    }
    if (!prof_run.directory)
        return;
    prof_format(text, sizeof text, PROF_RUN_VARIABLE "=%lu:%s", prof_run.id, prof_run.directory);
    prof_run.variable = prof_keep_text(text);
    struct stat status;
    if (PROF_SYSTEM(newfstatat, AT_FDCWD, prof_run.is_inherited ? prof_run.directory : ".", &status,
                    0) == 0) {
        device = status.st_dev;
        inode = status.st_ino;
    }
}

bool prof_run_directory_is_current(void)
{
    struct stat status;
    return !prof_run.directory || (PROF_SYSTEM(newfstatat, AT_FDCWD, ".", &status, 0) == 0 &&
                                   status.st_dev == device && status.st_ino == inode);
}
