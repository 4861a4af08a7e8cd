/* Tells whether the program is ending for an uncaught C++ exception. It looks only at the end, so
 * the program's terminate handler stays its own and throwing costs nothing more. */
#ifndef PROF_TRACE_EXCEPTION_H
#define PROF_TRACE_EXCEPTION_H

#include <stdbool.h>

/* The mangled name of the type, or null. */
const char *prof_uncaught_exception(bool aborting);

#endif
