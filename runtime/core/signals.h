/* The runtime's signal handlers, which stand in front of what the program has asked for. All of
 * this is async-signal-safe. */
#ifndef PROF_CORE_SIGNALS_H
#define PROF_CORE_SIGNALS_H

void prof_signals_start(void);

/* Gives the kernel the program's own action for a signal, so that libc can report and change it. It
 * changes no memory, and so suits a child of vfork. */
void prof_signal_reveal(int signal);

/* For exec, which passes no other action on. */
void prof_signal_reveal_if_ignored(int signal);

/* Takes the kernel's action to be the program's, and puts the runtime in front of it if it has to
 * be. Needs the lock. */
void prof_signal_adopt(int signal);

#endif
