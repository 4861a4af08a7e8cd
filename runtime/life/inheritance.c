#include "life/inheritance.h"

#include "abi/module.h"
#include "arch/system.h"
#include "base/lock.h"
#include "base/text.h"
#include "core/process.h"
#include "core/run.h"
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

size_t prof_environment_room(char *const *environment)
{
    size_t count = 0;
    while (prof_run.variable && environment && environment[count])
        count++;
    return count + 2;
}

/* An environment with PATH may be passed on further, as by a shell. Any other has been made to
 * measure, and stays as it is unless the program is one that will take the variable out again. */
char *const *prof_environment_for(const char *path, char *const *environment, char **room)
{
    if (!prof_run.variable)
        return environment;
    bool has_path = false;
    size_t count = 0;
    for (; environment && environment[count]; count++) {
        if (prof_run_is_variable(environment[count]))
            return environment;
        has_path |= prof_equal_bytes(environment[count], "PATH=", sizeof "PATH");
        room[count] = environment[count];
    }
    room[count] = (char *)prof_run.variable;
    room[count + 1] = NULL;
    return has_path || (path && is_profiled(path)) ? room : environment;
}
