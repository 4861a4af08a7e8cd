/* Keeps functions and calls as they are written, so that a test knows its call tree. */
#ifndef FLOW_H
#define FLOW_H

#ifdef __clang__
#define KEPT __attribute__((noinline))
#else
#define KEPT __attribute__((noipa))
#endif

#define UNPROBED KEPT __attribute__((no_instrument_function))

/* A side effect. After a call, it keeps that from being a tail call. */
#define WORK() __asm__ volatile("" ::: "memory")

#endif
