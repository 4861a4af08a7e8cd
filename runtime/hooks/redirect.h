/* Hooks in a dynamically linked program. */
#ifndef PROF_HOOKS_REDIRECT_H
#define PROF_HOOKS_REDIRECT_H

#include "hooks/hook.h"

void prof_redirect(struct prof_hook *const *hooks);

#endif
