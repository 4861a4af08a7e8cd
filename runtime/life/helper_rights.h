/* Some calls take rights from the calling thread alone. The runtime's threads give up what the main
 * thread does, or the process would keep it. */
#ifndef PROF_LIFE_HELPER_RIGHTS_H
#define PROF_LIFE_HELPER_RIGHTS_H

#include <stdbool.h>

/* Call it just before the program's system call. If it returns true the helpers have been stopped,
 * and are to be restarted afterwards. */
bool prof_helpers_follow(long number, const long arguments[6]);

#endif
