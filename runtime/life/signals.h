/* Which signals the runtime stands in front of, and what the program has asked for. All of this is
 * async-signal-safe. */
#ifndef PROF_LIFE_SIGNALS_H
#define PROF_LIFE_SIGNALS_H

#include "arch/life/signal_frame.h"
#include "arch/system.h"

#include <stdbool.h>

static inline bool prof_signal_is_fault(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE;
}

static inline bool prof_action_has_handler(const struct prof_action *action)
{
    return action->handler != SIG_DFL && action->handler != SIG_IGN;
}

/* Nothing uses this signal, and only a full set contains it. */
static inline bool prof_mask_is_full(uint64_t mask)
{
    return mask & prof_signal_bit(SIGSTKFLT);
}

bool prof_signal_is_for_samples(int signal);
bool prof_signal_is_for_snapshots(int signal);

void prof_signals_start(void);

/* Needs the lock. */
void prof_signals_fork_child(void);

/* The program's action for a signal that the runtime stands in front of. */
const struct prof_action *prof_signal_action(int signal);

/* Does what SA_RESETHAND asks for. */
void prof_signal_reset(int signal);

/* Returns the signals that need not really be blocked, as the runtime's handler will from now on
 * see them first and act as the kernel would have: the sampling signal and faults. */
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

/* Leaves these signals to the program, and takes any others back. Returns those that had been left
 * to it. Needs the lock. */
uint64_t prof_signals_surrender(uint64_t signals);

/* The program has changed the calling thread's real mask. If it has a use of its own for the
 * sampling signal, the thread's clock rests while that is blocked. */
void prof_signals_note_mask(uint64_t before, uint64_t after);

/* A signalfd for the sampling signal is such a use. */
void prof_signals_note_reader(void);

#endif
