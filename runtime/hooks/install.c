#include "hooks/hook.h"
#include "hooks/redirect.h"

_Static_assert(offsetof(struct prof_hook, replacement) == PROF_HOOK_REPLACEMENT, "offset");
_Static_assert(offsetof(struct prof_hook, original) == PROF_HOOK_ORIGINAL, "offset");

/* The tables of arch/hooks/wrap.inc. A static link has the first two, and one with a sanitizer the
 * first. */
struct wrap {
    struct prof_hook *hook;
    prof_code real;
    prof_code linked; /* the wrap that the linker chose */
    prof_code own;
};

/* Not hidden: gold would give a missing one the load address instead of null. */
extern const struct wrap prof_core_wraps[] __attribute__((weak));
extern const struct wrap prof_wraps[] __attribute__((weak));
extern const struct wrap prof_cxx_wraps[] __attribute__((weak));

bool prof_hooks_are_wraps(void)
{
    return prof_wraps != NULL;
}

static void install_wrap(const struct wrap *wrap, struct prof_hook *hook)
{
    for (; wrap && wrap->hook; wrap++) {
        if (wrap->hook != hook)
            continue;
        if (prof_hooks_are_wraps())
            hook->original = wrap->real;
        hook->complete = hook->original && wrap->linked == wrap->own;
    }
}

void prof_hooks_install(struct prof_hook *const *hooks)
{
    if (!prof_hooks_are_wraps())
        prof_redirect(hooks);
    for (; *hooks; hooks++) {
        install_wrap(prof_core_wraps, *hooks);
        install_wrap(prof_wraps, *hooks);
        install_wrap(prof_cxx_wraps, *hooks);
    }
}
