/* A probe saves only the general registers, and what it reaches is compiled to use no others. */
#ifndef PROF_ARCH_CALL_OUT_H
#define PROF_ARCH_CALL_OUT_H

/* Runs a function that may use libc from inside a probe: keeps the vector registers and errno. */
void prof_call_out(void (*function)(void *context), void *context);

#endif
