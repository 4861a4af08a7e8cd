/* Where tail calls lead. */
#ifndef PROF_PROBE_JUMP_H
#define PROF_PROBE_JUMP_H

#include "arch/probe/jumps.h"
#include "probe/body.h"

/* The probed function that a jump is about to reach, if need be through a PLT entry, or null. */
const struct prof_body *prof_jump_callee(uintptr_t target);

/* The same of an earlier jump, whose target may have been unmapped since. */
const struct prof_body *prof_jump_reached(uintptr_t target);

#endif
