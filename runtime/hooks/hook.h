/* Puts functions of the runtime between the program and its libraries.
 *
 *     PROF_HOOK(free, replace_free);
 *     static void replace_free(void *block) { ...; PROF_ORIGINAL(free)(block); }
 *     prof_hooks_install((struct prof_hook *const[]){&prof_hook_free, NULL});
 *
 * and profpass_runtime_hooks(free) in CMakeLists.txt, for static links. A function has one hook at
 * most. A hook is jumped to, so it sees its caller's return address. The runtime's own calls of a
 * hooked function reach the hook too. */
#ifndef PROF_HOOKS_HOOK_H
#define PROF_HOOKS_HOOK_H

#define PROF_HOOK_REPLACEMENT 0
#define PROF_HOOK_ORIGINAL 8

#ifndef __ASSEMBLER__

#include "abi/module.h"

#include <stdbool.h>
#include <stddef.h>

struct prof_hook {
    prof_code replacement;
    prof_code original; /* null until installed, and if nothing defines the function */
    const char *name;
    /* Whether every call arrives. Not so if the executable of a dynamically linked program defines
     * the function itself, since its own calls are direct, or if memory could not be changed. */
    bool complete;
};

#define PROF_HOOK(function, hook_function)                                                         \
    struct prof_hook prof_hook_##function = {.replacement = (prof_code)(hook_function),            \
                                             .name = #function}

#define PROF_ORIGINAL(function) ((__typeof__(&(function)))prof_hook_##function.original)

/* Installs a list that ends with null, for good. Those already installed are skipped, so a second
 * call finds functions of libraries loaded since. Not async-signal-safe. It takes the dynamic
 * linker's lock, so call it without ours. */
void prof_hooks_install(struct prof_hook *const *hooks);

/* A hook that may stand before any function of a list. The caller sets its replacement. */
struct prof_spare_hook {
    struct prof_hook hook;
    size_t model; /* the index in that list */
    bool is_needed;
};

/* Takes a list that is installed, and gives spares to the definitions that it does not cover, in
 * the modules that define its first function. Those of modules that have gone are used again.
 * Returns false if there were too few. Otherwise as prof_hooks_install, but not in two threads at
 * once. */
bool prof_hooks_install_further(struct prof_hook *const *hooks, struct prof_spare_hook *spares,
                                size_t count);

/* Whether the program was linked statically, with the wraps. */
bool prof_hooks_are_wraps(void);

/* The first definition of a function among the loaded modules, or null; always null in a static
 * link. Unlike dlsym it neither allocates nor disturbs dlerror. Not async-signal-safe. */
prof_code prof_find_function(const char *name);

#endif
#endif
