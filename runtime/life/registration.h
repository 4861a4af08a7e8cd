/* Instrumented modules coming and going. */
#ifndef PROF_LIFE_REGISTRATION_H
#define PROF_LIFE_REGISTRATION_H

#include "abi/module.h"

/* Not async-signal-safe. */
void prof_register_module(struct prof_module *module);

/* The process is exiting and has come to the destructors, so no library will be unloaded now. */
void prof_note_last_destructors(void);

/* The process is exiting, and libc calls its exit handlers from this return address. */
void prof_note_exit_handlers(const void *caller);

#endif
