/* Programs that libc starts without a call of exec that could be seen. */
#include "base/memory.h"
#include "base/text.h"
#include "core/run.h"
#include "life/held_file.h"
#include "life/hooks.h"
#include "life/inheritance.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>

/* The kernel's limit on one argument. */
enum { COMMAND_SIZE = 128 << 10 };

#define SPAWN_HOOK(function, is_sought)                                                            \
    static int replace_##function(                                                                 \
        pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,                 \
        const posix_spawnattr_t *attributes, char *const *arguments, char *const *environment)     \
    {                                                                                              \
        char *room[prof_environment_room(environment)];                                            \
        struct prof_bequest bequest = prof_bequest_for(                                            \
            &(struct prof_program){path, is_sought, arguments}, environment, room);                \
        uint64_t mask = prof_inheritance_begin();                                                  \
        int error = PROF_ORIGINAL(function)(child, path, actions, attributes, arguments,           \
                                            bequest.environment);                                  \
        prof_inheritance_end(mask);                                                                \
        prof_bequest_end(bequest);                                                                 \
        return error;                                                                              \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

SPAWN_HOOK(posix_spawn, false);
SPAWN_HOOK(posix_spawnp, true);

struct shell_call {
    char *text; /* a mapping of COMMAND_SIZE bytes, or null to leave the command as it is */
    bool has_file;
    uint64_t mask;
};

/* Returns the new length. The variable may be null. */
static size_t add_export(char *text, size_t used, const char *variable)
{
    if (!variable)
        return used;
    used += prof_format(text + used, COMMAND_SIZE - used, "export '");
    for (; *variable; variable++)
        used += prof_format(text + used, COMMAND_SIZE - used, *variable == '\'' ? "'\\%c'" : "%c",
                            *variable);
    return used + prof_format(text + used, COMMAND_SIZE - used, "'; ");
}

/* The shell gets `environ`, which other threads may be using, so it is told to set the variables
 * itself. Each holds one path, so they fit. */
static char *extend(const char *command, const char *file)
{
    char *text = command && (prof_run.variable || file) ? prof_map(COMMAND_SIZE) : NULL;
    if (!text)
        return NULL;
    size_t used = add_export(text, add_export(text, 0, prof_run.variable), file);
    if (prof_format(text + used, COMMAND_SIZE - used, "%s", command) < COMMAND_SIZE - used)
        return text;
    prof_unmap(text, COMMAND_SIZE);
    return NULL;
}

static struct shell_call begin_shell(const char *command)
{
    bool has_file = command && prof_held_file_exists() && prof_command_is_profiled(command);
    char *text = extend(command, has_file ? prof_held_file_bequeath() : NULL);
    return (struct shell_call){text, has_file, prof_inheritance_begin()};
}

static void end_shell(struct shell_call call)
{
    prof_inheritance_end(call.mask);
    if (call.has_file)
        prof_held_file_keep();
    prof_unmap(call.text, COMMAND_SIZE);
}

static int replace_system(const char *command)
{
    struct shell_call call = begin_shell(command);
    int status = PROF_ORIGINAL(system)(call.text ? call.text : command);
    end_shell(call);
    return status;
}

static FILE *replace_popen(const char *command, const char *mode)
{
    struct shell_call call = begin_shell(command);
    FILE *stream = PROF_ORIGINAL(popen)(call.text ? call.text : command, mode);
    end_shell(call);
    return stream;
}

PROF_HOOK(system, replace_system);
PROF_HOOK(popen, replace_popen);
