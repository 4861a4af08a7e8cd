#include "life/inheritance.h"

#include "abi/module.h"
#include "arch/system.h"
#include "base/lock.h"
#include "base/text.h"
#include "core/process.h"
#include "core/run.h"
#include "life/held_file.h"
#include "life/hooks.h"
#include "life/signals.h"

#include <fcntl.h>

/* Linkers put notes just behind the program headers. */
enum { HEAD_SIZE = 2048 };

uint64_t prof_inheritance_begin(void)
{
    prof_signals_reveal_ignored();
    uint64_t mask = prof_change_mask(SIG_BLOCK, 0);
    prof_change_mask(SIG_BLOCK, prof_mask_hides(mask));
    return mask;
}

void prof_inheritance_end(uint64_t mask)
{
    prof_change_mask(SIG_SETMASK, mask);
    if (!prof_process_is_own())
        return;
    prof_lock();
    prof_signals_adopt_ignored();
    prof_unlock();
}

/* Apart, so that only its callers need the stack for it. */
__attribute__((noinline)) static bool is_profiled(const char *path)
{
    long file = PROF_SYSTEM(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return false;
    char head[HEAD_SIZE];
    long size = PROF_SYSTEM(pread64, file, head, sizeof head, 0);
    PROF_SYSTEM(close, file);
    for (long offset = 0; offset + (long)sizeof PROF_NOTE_OWNER <= size; offset += 4)
        if (prof_equal_bytes(head + offset, PROF_NOTE_OWNER, sizeof PROF_NOTE_OWNER))
            return true;
    return false;
}

static bool is_variable(const char *entry, const char *name)
{
    size_t length = prof_length(name);
    return prof_equal_bytes(entry, name, length) && entry[length] == '=';
}

static bool has_variable(char *const *environment, const char *name)
{
    for (; environment && *environment; environment++)
        if (is_variable(*environment, name))
            return true;
    return false;
}

void prof_environment_hide_own(char **environment)
{
    char **kept = environment;
    for (; *environment; environment++)
        if (!is_variable(*environment, PROF_RUN_VARIABLE) &&
            !is_variable(*environment, PROF_HELD_VARIABLE))
            *kept++ = *environment;
    while (kept < environment)
        *kept++ = NULL;
}

static size_t count_entries(char *const *environment)
{
    size_t count = 0;
    while (environment && environment[count])
        count++;
    return count;
}

size_t prof_environment_room(char *const *environment)
{
    return count_entries(environment) + 3;
}

/* An environment with PATH may be passed on further, as by a shell. Any other has been made to
 * measure, and stays as it is unless the program is one that will take the variables out again. */
char *const *prof_environment_for(const char *path, bool is_exec, char *const *environment,
                                  char **room)
{
    const char *run = has_variable(environment, PROF_RUN_VARIABLE) ? NULL : prof_run.variable;
    bool is_passed_on = has_variable(environment, "PATH");
    bool may_give_file = is_exec && prof_held_file() >= 0;
    bool understands = path && (may_give_file || (run && !is_passed_on)) && is_profiled(path);
    const char *file = may_give_file && understands ? prof_held_file_bequeath() : NULL;
    char **next = room;
    if (file)
        *next++ = (char *)file;
    size_t count = count_entries(environment);
    prof_copy(next, environment, count * sizeof *next);
    next[count] = is_passed_on || understands ? (char *)run : NULL;
    next[count + 1] = NULL;
    return file || next[count] ? room : environment;
}
