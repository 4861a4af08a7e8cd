#include "driver/process.h"

#include "driver/message.h"

#include <errno.h>
#include <fcntl.h>
#include <libiberty/libiberty.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void fail_to_run(const struct words *command, int error)
{
    message_fail("cannot run %s: %s", command->items[0], strerror(error));
}

static pid_t start(const struct words *command, const posix_spawn_file_actions_t *actions)
{
    signal(SIGCHLD, SIG_DFL); /* If it were ignored, the status would be lost. */
    pid_t child;
    int error = posix_spawnp(&child, command->items[0], actions, NULL,
                             (char *const *)command->items, environ);
    if (error)
        fail_to_run(command, error);
    return child;
}

static int wait_for(const struct words *command, pid_t child)
{
    int status;
    if (waitpid(child, &status, 0) < 0)
        fail_to_run(command, errno);
    return status;
}

void process_become(const struct words *command)
{
    execvp(command->items[0], (char *const *)command->items);
    fail_to_run(command, errno);
}

static int exit_status(int status)
{
    if (WIFSIGNALED(status)) {
        raise(WTERMSIG(status));
        exit(128 + WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}

int process_run(const struct words *command)
{
    return exit_status(wait_for(command, start(command, NULL)));
}

static char *read_text(int descriptor)
{
    FILE *stream = fdopen(descriptor, "r");
    if (!stream)
        message_fail("cannot read from the compiler: %s", strerror(errno));
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', stream);
    fclose(stream);
    if (length > 0)
        return text;
    free(text);
    return xstrdup("");
}

/* Returns the status as waitpid gives it. A command that is `apart` has no input, and its stdout is
 * captured with its stderr. */
static int capture(const struct words *command, bool apart, char **text)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        fail_to_run(command, errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    if (apart) {
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    pid_t child = start(command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    *text = read_text(ends[0]);
    return wait_for(command, child);
}

int process_run_quietly(const struct words *command, char **messages)
{
    return exit_status(capture(command, false, messages));
}

char *process_output(const struct words *command)
{
    char *text;
    capture(command, true, &text);
    return text;
}
