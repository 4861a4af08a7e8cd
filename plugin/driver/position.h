/* Code that was compiled without -fPIC counts at a fixed offset from the thread pointer, which only
 * an executable has. So no linker takes it into a shared library, even where it would take the
 * plain compiler's code; and each says so in terms of a relocation that the user never wrote. */
#ifndef PROF_DRIVER_POSITION_H
#define PROF_DRIVER_POSITION_H

#include "driver/request.h"

/* Call after a link that failed. If it was a library's and had such code, says what to do. */
void position_explain_failure(const struct request *request);

#endif
