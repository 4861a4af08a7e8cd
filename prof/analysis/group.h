/* Functions taken together by where they belong. */
#ifndef PROF_ANALYSIS_GROUP_H
#define PROF_ANALYSIS_GROUP_H

#include "model/profile.h"

enum grouping {
    GROUP_FUNCTION,  /* the instantiations of a template */
    GROUP_CLASS,     /* functions that are in no class go by their namespace */
    GROUP_NAMESPACE, /* the innermost */
    GROUP_FILE,
    GROUP_DIRECTORY,
    GROUP_MODULE,
    GROUP_COUNT,
};

/* As --group spells them. */
extern const char *const grouping_names[GROUP_COUNT];

/* Adds to the profile a FUNCTION_GROUP, without figures, for each group. Gives for each function,
 * the new ones included, the one that stands for it: itself if it is in no group, as <kernel> is
 * not. The caller frees the array. */
uint32_t *group_functions(struct profile *profile, enum grouping grouping);

#endif
