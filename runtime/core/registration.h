/* Instrumented modules coming and going. */
#ifndef PROF_CORE_REGISTRATION_H
#define PROF_CORE_REGISTRATION_H

#include "abi/module.h"

/* Not async-signal-safe. */
void prof_register_module(struct prof_module *module);

#endif
