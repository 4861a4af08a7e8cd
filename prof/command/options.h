/* The one table from which the command line is parsed and the help is written. */
#ifndef PROF_COMMAND_OPTIONS_H
#define PROF_COMMAND_OPTIONS_H

#include "command/request.h"

/* An option as the command line gives it. */
struct given {
    const struct option_entry *option;
    const char *argument; /* NULL if there is none */
    struct error *error;  /* need not name the option */
};

struct option_entry {
    char letter;          /* or 0 */
    const char *name;     /* without dashes; or NULL */
    const char *argument; /* its name in the help; NULL if there is none */
    bool optional;        /* the argument may be left out */
    const char *help;
    bool (*apply)(struct request *request, struct given given);
    int value; /* for `apply`, where options share one */
};

/* An entry that has only `help` is a heading, and one that has none ends the table. */
extern const struct option_entry option_table[];

void write_help(FILE *out);

#endif
