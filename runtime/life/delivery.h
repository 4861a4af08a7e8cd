/* The runtime's signal handlers, which act as the kernel would have on the program's behalf. */
#ifndef PROF_LIFE_DELIVERY_H
#define PROF_LIFE_DELIVERY_H

#include <signal.h>

/* For a signal whose default action ends the process. It does not rely on the runtime's variables,
 * which a program on its way to a crash may have written over. */
void prof_signal_end(int signal, siginfo_t *information, void *context);

/* The halves of prof_signal_entry. The first returns null, or the context with which the second is
 * to call the program's handler. */
ucontext_t *prof_signal_receive(int signal, siginfo_t *information, ucontext_t *context);
void prof_signal_deliver(int signal, siginfo_t *information, ucontext_t *context);

#endif
