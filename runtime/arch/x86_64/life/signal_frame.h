/* The frame that the kernel builds for a signal. */
#ifndef PROF_ARCH_LIFE_SIGNAL_FRAME_H
#define PROF_ARCH_LIFE_SIGNAL_FRAME_H

#include <signal.h>
#include <stddef.h>
#include <stdint.h>

/* The kernel's struct sigaction. */
struct prof_action {
    union {
        void (*handler)(int);
        void (*full_handler)(int, siginfo_t *, void *);
    };
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
};

/* An action for a handler of the runtime's. */
struct prof_action prof_action_for(void (*handler)(int, siginfo_t *, void *), unsigned long flags,
                                   uint64_t mask);

/* A handler that calls prof_signal_receive. If that returns a context, it goes over to the frame of
 * that one, and becomes prof_signal_deliver. */
void prof_signal_entry(int signal, siginfo_t *information, void *context);

/* Copies a frame that begins an alternate stack to just below `top`, and returns its context there.
 * If it needs more than `room`, it stays where it is. */
ucontext_t *prof_signal_frame_move(ucontext_t *context, uintptr_t top, size_t room);

#endif
