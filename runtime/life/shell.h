/* Guesses which programs a shell would start for a text. Async-signal-safe. */
#ifndef PROF_LIFE_SHELL_H
#define PROF_LIFE_SHELL_H

#include <stdbool.h>
#include <stddef.h>

enum { PROF_SHELL_WORD_SIZE = 1024, PROF_SHELL_ASSIGNMENTS_SIZE = 16 << 10 };

struct prof_shell {
    const char *text;         /* what is left of it */
    const char *name;         /* $0, or null */
    const char *argument;     /* $1, or null */
    char *const *environment; /* may be null */
    char word[PROF_SHELL_WORD_SIZE];
    char assignments[PROF_SHELL_ASSIGNMENTS_SIZE]; /* each ends with a zero byte */
    size_t assigned;
    bool has_command; /* the text is at its arguments */
};

/* Puts the name of the next command into `word`, with its variables expanded. Returns false at the
 * end of the text. */
bool prof_shell_next_command(struct prof_shell *shell);

/* The value of the variable whose name has that length, or null. */
const char *prof_shell_variable(const struct prof_shell *shell, const char *name, size_t length);

#endif
