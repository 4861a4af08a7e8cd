/* Writes the profile before exec. */
#include "base/lock.h"
#include "base/message.h"
#include "core/feature.h"
#include "core/process.h"
#include "life/hooks.h"
#include "life/inheritance.h"
#include "life/save.h"
#include "sample/clock.h"

#include <stdarg.h>
#include <unistd.h>

static void wind_up(void *unused)
{
    (void)unused;
    prof_save_profile(PROF_ENDING_EXEC, 0);
    PROF_NOTIFY(before_exec, );
    prof_messages_deliver();
    /* A tick that found its signal blocked would still be pending in the new program. */
    prof_clock_rest();
}

/* Returns the thread's mask. */
static uint64_t prepare(void)
{
    if (prof_process_is_own())
        prof_run_locked(wind_up, NULL);
    return prof_inheritance_begin();
}

static int recover(struct prof_bequest bequest, uint64_t mask, int result)
{
    prof_bequest_end(bequest);
    prof_inheritance_end(mask);
    prof_clock_wake();
    return result;
}

static int replace_execve(const char *path, char *const *arguments, char *const *environment)
{
    char *room[prof_environment_room(environment)];
    struct prof_bequest bequest =
        prof_bequest_for(&(struct prof_program){path, false, arguments}, environment, room);
    uint64_t mask = prepare();
    return recover(bequest, mask, PROF_ORIGINAL(execve)(path, arguments, bequest.environment));
}

static int replace_execvpe(const char *name, char *const *arguments, char *const *environment)
{
    char *room[prof_environment_room(environment)];
    struct prof_bequest bequest =
        prof_bequest_for(&(struct prof_program){name, true, arguments}, environment, room);
    uint64_t mask = prepare();
    return recover(bequest, mask, PROF_ORIGINAL(execvpe)(name, arguments, bequest.environment));
}

static int replace_execv(const char *path, char *const *arguments)
{
    return replace_execve(path, arguments, environ);
}

static int replace_execvp(const char *name, char *const *arguments)
{
    return replace_execvpe(name, arguments, environ);
}

static int replace_fexecve(int descriptor, char *const *arguments, char *const *environment)
{
    char *room[prof_environment_room(environment)];
    struct prof_bequest bequest = prof_bequest_for(&(struct prof_program){0}, environment, room);
    uint64_t mask = prepare();
    return recover(bequest, mask,
                   PROF_ORIGINAL(fexecve)(descriptor, arguments, bequest.environment));
}

static int replace_execveat(int directory, const char *path, char *const *arguments,
                            char *const *environment, int flags)
{
    char *room[prof_environment_room(environment)];
    struct prof_bequest bequest =
        prof_bequest_for(&(struct prof_program){path, false, arguments}, environment, room);
    uint64_t mask = prepare();
    return recover(bequest, mask,
                   PROF_ORIGINAL(execveat)(directory, path, arguments, bequest.environment, flags));
}

enum listed_form { BY_PATH, BY_SEARCH, WITH_ENVIRONMENT };

/* A variable list cannot be passed on, so these forms become those that take an array. */
static int exec_listed(enum listed_form form, const char *path, char *first, va_list rest)
{
    size_t count = 0;
    va_list counted;
    va_copy(counted, rest);
    for (const char *argument = first; argument; argument = va_arg(counted, char *))
        count++;
    va_end(counted);
    char *arguments[count + 1];
    arguments[0] = first;
    for (size_t index = 1; index <= count; index++)
        arguments[index] = va_arg(rest, char *);
    if (form == WITH_ENVIRONMENT)
        return replace_execve(path, arguments, va_arg(rest, char **));
    return form == BY_SEARCH ? replace_execvp(path, arguments) : replace_execv(path, arguments);
}

#define LISTED_HOOK(function, form)                                                                \
    static int replace_##function(const char *path, char *first, ...)                              \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        int result = exec_listed(form, path, first, rest);                                         \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

LISTED_HOOK(execl, BY_PATH);
LISTED_HOOK(execlp, BY_SEARCH);
LISTED_HOOK(execle, WITH_ENVIRONMENT);
PROF_HOOK(execve, replace_execve);
PROF_HOOK(execvpe, replace_execvpe);
PROF_HOOK(execv, replace_execv);
PROF_HOOK(execvp, replace_execvp);
PROF_HOOK(fexecve, replace_fexecve);
PROF_HOOK(execveat, replace_execveat);
