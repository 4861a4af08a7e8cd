/* The runtime's signal handlers, which stand in front of what the program has asked for. All of
 * this is async-signal-safe. */
#ifndef PROF_LIFE_SIGNALS_H
#define PROF_LIFE_SIGNALS_H

#include <stdint.h>

void prof_signals_start(void);

/* Returns the signals that need not really be blocked, as the runtime's handler will from now on
 * see them first and act as the kernel would have: the sampling signal, and the faults that the
 * program does not handle itself. */
uint64_t prof_signals_claim(void);

/* Gives the kernel the program's own action for a signal, so that libc can report and change it. It
 * changes no memory, and so suits a child of vfork. */
void prof_signal_reveal(int signal);

/* Takes the kernel's action to be the program's, and puts the runtime in front of it if it has to
 * be. Needs the lock. */
void prof_signal_adopt(int signal);

/* The same for all that the program ignores, the only action that exec passes on. */
void prof_signals_reveal_ignored(void);
void prof_signals_adopt_ignored(void);

/* The program has changed the calling thread's real mask. If it has a use of its own for the
 * sampling signal, the thread's clock rests while that is blocked. */
void prof_signals_note_mask(uint64_t before, uint64_t after);

#endif
