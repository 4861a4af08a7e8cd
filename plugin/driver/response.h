/* Response files: arguments of the form @FILE. */
#ifndef PROF_DRIVER_RESPONSE_H
#define PROF_DRIVER_RESPONSE_H

#include "driver/words.h"

/* The words that an argument stands for, through nested files too. Any other argument, and a file
 * that cannot be read, stands for itself. */
struct words response_expand(const char *argument);

/* An argument that stands for these words in the commands that this process runs. */
const char *response_create(const struct words *words);

#endif
