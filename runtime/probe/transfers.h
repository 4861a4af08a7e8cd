/* Hooks on the functions that move control without a return: longjmp, catch and swapcontext. The
 * code where control lands may have no probes. */
#ifndef PROF_PROBE_TRANSFERS_H
#define PROF_PROBE_TRANSFERS_H

/* Not async-signal-safe; call it without the lock. */
void prof_transfers_hook(void);

#endif
