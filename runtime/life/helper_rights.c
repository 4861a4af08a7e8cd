/* Where they can, the helpers make the same call, since new ones could not open their files again.
 */
#include "life/helper_rights.h"

#include "arch/system.h"
#include "base/local.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "core/thread.h"

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>

/* No filter can then be put on all threads, as theirs is a copy of the main thread's. */
static bool have_own_filter;

static bool is_filter(long number, const long *with)
{
    if (number == SYS_seccomp)
        return (int)with[0] == SECCOMP_SET_MODE_FILTER;
    return number == SYS_prctl && (int)with[0] == PR_SET_SECCOMP;
}

/* These need the thread to be alone, or a descriptor that the helpers do not have. */
static bool needs_new_helpers(long number, const long *with)
{
    const long spaces = CLONE_NEWUSER | CLONE_NEWNS;
    if (number == SYS_setns)
        return !(int)with[1] || (with[1] & spaces);
    return number == SYS_landlock_restrict_self || (number == SYS_unshare && (with[0] & spaces));
}

static void repeat(long number, const long *with)
{
    switch (number) {
    case SYS_capset:
        if (prof_is_readable((uintptr_t)with[0])) {
            struct __user_cap_header_struct own = {.version = *(const uint32_t *)with[0]};
            prof_helpers_call(number, (const long[3]){(long)&own, with[1]});
        }
        return;
    case SYS_seccomp:
        if (is_filter(number, with))
            prof_helpers_call(number, (const long[3]){with[0], 0, with[2]});
        return;
    case SYS_prctl:
        if (is_filter(number, with) || (int)with[0] == PR_SET_NO_NEW_PRIVS ||
            (int)with[0] == PR_SET_KEEPCAPS || (int)with[0] == PR_SET_SECUREBITS)
            prof_helpers_call(number, with);
        return;
    case SYS_setuid:
    case SYS_setreuid:
    case SYS_setresuid:
    case SYS_setgid:
    case SYS_setregid:
    case SYS_setresgid:
    case SYS_setgroups:
        prof_helpers_call(number, with);
        return;
    default:
        return;
    }
}

static bool stop(void)
{
    have_own_filter = false;
    PROF_NOTIFY(last_thread_end, );
    return true;
}

bool prof_helpers_follow(long number, const long arguments[6])
{
    if (!prof_helpers_exist() || !prof_process_is_own())
        return false;
    bool filters = is_filter(number, arguments);
    if (filters && number == SYS_seccomp && (arguments[1] & SECCOMP_FILTER_FLAG_TSYNC))
        return have_own_filter && stop();
    if (!prof_local.thread || prof_local.thread->id != prof_process.id)
        return false;
    if (needs_new_helpers(number, arguments))
        return stop();
    /* libseccomp asks what the kernel can do with a filter that is null. */
    have_own_filter |= filters && arguments[2];
    repeat(number, arguments);
    return false;
}
