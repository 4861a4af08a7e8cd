/* For programs that declare monitor themselves. It is a member of its own in libprofrt.a, so that
 * it stays out of programs in which the name means something else. */
#include "core/feature.h"

#include <mon.h>

PROF_PUBLIC __typeof__(monitor) prof_plain_monitor __asm__("monitor");

void prof_plain_monitor(int (*lowpc)(void), int (*highpc)(void), WORD *buffer, size_t bufsize,
                        size_t nfunc)
{
    monitor(lowpc, highpc, buffer, bufsize, nfunc);
}
