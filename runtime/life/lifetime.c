/* Ways for a process or a library to end, or a process to begin, that run no handlers. */
#include "base/local.h"
#include "base/lock.h"
#include "core/discovery.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/image.h"
#include "core/process.h"
#include "core/scan.h"
#include "life/fork.h"
#include "life/hooks.h"
#include "life/last_moments.h"
#include "life/save.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

static void replace_exit(int status)
{
    prof_prepare_exit(status);
    PROF_ORIGINAL(_exit)(status);
}

static pid_t replace_bare_fork(void)
{
    /* In a static link, fork's own call arrives here too. */
    if (prof_fork_is_under_way())
        return PROF_ORIGINAL(_Fork)();
    prof_fork_prepare();
    pid_t child = PROF_ORIGINAL(_Fork)();
    if (child == 0) {
        prof_helpers_forbid();
        prof_fork_child();
        PROF_NOTIFY(restart_helpers, );
    } else {
        prof_fork_parent();
    }
    return child;
}

static void wind_up_parent(void *unused)
{
    (void)unused;
    prof_save_profile(PROF_ENDING_EXIT, 0);
    PROF_NOTIFY(before_daemon, );
}

/* The parent ends inside libc. */
static int replace_daemon(int keeps_directory, int keeps_descriptors)
{
    if (prof_process_is_own())
        prof_run_locked(wind_up_parent, NULL);
    prof_helpers_await_fork();
    return prof_helpers_after_fork(PROF_ORIGINAL(daemon)(keeps_directory, keeps_descriptors));
}

static void count_closing(int change)
{
    prof_lock();
    prof_images_closing += (unsigned)change;
    prof_local.closing_depth += (uint32_t)change;
    prof_unlock();
}

/* The first scan is the last chance to learn of a library that has samples but is not instrumented.
 */
static int replace_dlclose(void *handle)
{
    prof_scan_images();
    count_closing(1);
    int result = PROF_ORIGINAL(dlclose)(handle);
    prof_scan_images();
    count_closing(-1);
    return result;
}

PROF_HOOK(_exit, replace_exit);
PROF_HOOK(_Exit, replace_exit);
PROF_HOOK(_Fork, replace_bare_fork);
PROF_HOOK(daemon, replace_daemon);
PROF_HOOK(dlclose, replace_dlclose);
