/* What profcc must know of the way Clang and GCC read their arguments. */
#ifndef PROF_DRIVER_SPELLING_H
#define PROF_DRIVER_SPELLING_H

#include <stdbool.h>

/* What the compiler does with an input; a set of these describes it. */
enum treatment {
    TREATMENT_PREPROCESS = 1,
    TREATMENT_COMPILE = 2,
    TREATMENT_LINK = 4,
};

/* The language is that of the last -x, or null. */
unsigned spelling_treatment(const char *file, const char *language);

/* The treatments that an option such as -c rules out. */
unsigned spelling_ruled_out(const char *option);

/* Whether the next word belongs to this option. */
bool spelling_takes_value(const char *option);

/* Whether the option says how much debugging information to write, rather than how to store it. */
bool spelling_sets_debug_level(const char *option);

#endif
