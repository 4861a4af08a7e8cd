/* The file that holds the process's own profile. All of this is async-signal-safe, and needs the
 * lock. */
#ifndef PROF_LIFE_DESTINATION_H
#define PROF_LIFE_DESTINATION_H

#include "core/output.h"
#include "life/profile.h"

enum { PROF_NAME_SIZE = 256 };

enum prof_destination {
    PROF_DESTINATION_USUAL,
    /* The program will go on, and may want its current directory empty. */
    PROF_DESTINATION_RUN,
    /* Likewise, and the file stays open for later profiles (life/held_file.h). */
    PROF_DESTINATION_HELD,
};

/* Writes the profile in place of the process's last. Returns 0 or a negated errno, for which
 * output->path is fit for a message. */
int prof_destination_write(struct prof_output *output, const struct prof_occasion *occasion,
                           enum prof_destination destination);

/* As PROF_DESTINATION_HELD, for a child that has nothing to write yet. */
void prof_destination_hold_empty(void);

/* What the profile of a process is called, unless that is the run's first. */
void prof_destination_name(char name[PROF_NAME_SIZE], int process);

/* Whether there is a last one. */
bool prof_destination_is_written(void);

void prof_destination_fork_child(void);

#endif
