/* Programs that libc starts without a call of exec that could be seen. */
#include "base/memory.h"
#include "base/text.h"
#include "core/run.h"
#include "life/hooks.h"
#include "life/inheritance.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>

/* The kernel's limit on one argument. */
enum { COMMAND_SIZE = 128 << 10 };

#define SPAWN_HOOK(function)                                                                       \
    static int replace_##function(                                                                 \
        pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,                 \
        const posix_spawnattr_t *attributes, char *const *arguments, char *const *environment)     \
    {                                                                                              \
        char *room[prof_environment_room(environment)];                                            \
        environment = prof_environment_for(path, false, environment, room);                        \
        uint64_t mask = prof_inheritance_begin();                                                  \
        int error =                                                                                \
            PROF_ORIGINAL(function)(child, path, actions, attributes, arguments, environment);     \
        prof_inheritance_end(mask);                                                                \
        return error;                                                                              \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

SPAWN_HOOK(posix_spawn);
SPAWN_HOOK(posix_spawnp);

/* The shell gets `environ`, which other threads may be using, so it is told to set the variable
 * itself. Returns a mapping of COMMAND_SIZE bytes, or null to leave the command as it is. */
static char *extend(const char *command)
{
    char *text = command && prof_run.variable ? prof_map(COMMAND_SIZE) : NULL;
    if (!text)
        return NULL;
    size_t used = prof_format(text, COMMAND_SIZE, "export '");
    for (const char *next = prof_run.variable; *next && used < COMMAND_SIZE / 2; next++)
        used +=
            prof_format(text + used, COMMAND_SIZE - used, *next == '\'' ? "'\\%c'" : "%c", *next);
    if (used < COMMAND_SIZE / 2 &&
        prof_format(text + used, COMMAND_SIZE - used, "'; %s", command) < COMMAND_SIZE - used)
        return text;
    prof_unmap(text, COMMAND_SIZE);
    return NULL;
}

static int replace_system(const char *command)
{
    char *extended = extend(command);
    uint64_t mask = prof_inheritance_begin();
    int status = PROF_ORIGINAL(system)(extended ? extended : command);
    prof_inheritance_end(mask);
    prof_unmap(extended, COMMAND_SIZE);
    return status;
}

static FILE *replace_popen(const char *command, const char *mode)
{
    char *extended = extend(command);
    uint64_t mask = prof_inheritance_begin();
    FILE *stream = PROF_ORIGINAL(popen)(extended ? extended : command, mode);
    prof_inheritance_end(mask);
    prof_unmap(extended, COMMAND_SIZE);
    return stream;
}

PROF_HOOK(system, replace_system);
PROF_HOOK(popen, replace_popen);
