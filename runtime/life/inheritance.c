#include "life/inheritance.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/text.h"
#include "core/process.h"
#include "core/run.h"
#include "life/held_file.h"
#include "life/hooks.h"
#include "life/signals.h"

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
 * measure, and stays as it is unless it leads to a program that will take the variables out again.
 */
struct prof_bequest prof_bequest_for(const struct prof_program *program, char *const *environment,
                                     char **room)
{
    const char *run = has_variable(environment, PROF_RUN_VARIABLE) ? NULL : prof_run.variable;
    bool is_passed_on = has_variable(environment, "PATH");
    bool has_file = prof_held_file_exists();
    bool understands =
        (has_file || (run && !is_passed_on)) && prof_program_is_profiled(program, environment);
    has_file &= understands;
    char **next = room;
    if (has_file)
        *next++ = (char *)prof_held_file_bequeath();
    size_t count = count_entries(environment);
    prof_copy(next, environment, count * sizeof *next);
    next[count] = is_passed_on || understands ? (char *)run : NULL;
    next[count + 1] = NULL;
    return (struct prof_bequest){has_file || next[count] ? room : environment, has_file};
}

void prof_bequest_end(struct prof_bequest bequest)
{
    if (bequest.has_file)
        prof_held_file_keep();
}
