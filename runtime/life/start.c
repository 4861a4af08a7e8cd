#include "life/start.h"

#include "arch/calls.h"
#include "base/message.h"
#include "core/counters.h"
#include "core/cycles.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "core/recording.h"
#include "core/scan.h"
#include "core/thread.h"
#include "life/api.h"
#include "life/fork.h"
#include "life/held_file.h"
#include "life/hooks.h"
#include "life/own_memory.h"
#include "life/registration.h"
#include "life/sanitizers.h"
#include "life/save.h"
#include "life/signals.h"

#include <errno.h>

/* glibc's own entries. atexit and its kin would tie the handlers to this module, and so run or
 * cancel them with its destructors, which is too early. */
int prof_at_exit(void (*handler)(void *), void *argument, void *module) __asm__("__cxa_atexit");
int prof_at_quick_exit(void (*handler)(void *), void *module) __asm__("__cxa_at_quick_exit");
int prof_at_fork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                 void *module) __asm__("__register_atfork");

static bool started;
static bool stays_idle;
static bool destructors_come_first;
static bool exit_handler_came_early;

static void finish(void *unused)
{
    (void)unused;
    prof_finish_at_exit();
}

/* Exit handlers run in reverse order, and one of them runs all destructors. If this one was
 * registered after that one, it is registered again from there, and then runs once that is over. */
static void handle_exit(void *unused)
{
    prof_note_exit_handlers(__builtin_return_address(0));
    if (destructors_come_first)
        finish(unused);
    else
        exit_handler_came_early = true;
}

__attribute__((destructor)) static void note_destructors(void)
{
    prof_note_last_destructors();
    prof_sanitizers_expect_exit();
    destructors_come_first = true;
    if (exit_handler_came_early && prof_at_exit(finish, NULL, NULL) != 0)
        finish(NULL);
}

static void continue_in_child(void)
{
    prof_fork_child();
    prof_helpers_fork_child();
}

static void install_hooks(void)
{
#define ADDRESS(function) &prof_hook_##function,
    static struct prof_hook *const hooks[] = {PROF_CORE_HOOKS(ADDRESS) NULL};
    prof_hooks_install(hooks);
}

static void register_handlers(void)
{
    exit_handler_came_early = prof_at_exit(handle_exit, NULL, NULL) != 0;
    prof_at_quick_exit(finish, NULL);
    prof_at_fork(prof_fork_prepare, prof_fork_parent, continue_in_child, NULL);
}

void prof_start(int argc, char **argv, char **environment, bool first)
{
    if (started)
        return;
    prof_take_over_memory();
    started = true;
    destructors_come_first = first;
    int saved_errno = errno;
    prof_local.inside++;
    prof_processor_start();
    prof_messages_start();
    prof_counters_start();
    prof_process_describe(argc, argv, environment);
    prof_cycles_start();
    prof_held_file_inherit();
    PROF_NOTIFY(adjust_options, &prof_process.options);
    prof_recording_reset_time();
    prof_api_start();
    prof_scan_images();
    install_hooks();
    prof_signals_start();
    register_handlers();
    PROF_NOTIFY(start, &prof_process.options);
    prof_threads_start();
    prof_local.inside--;
    errno = saved_errno;
}

void prof_start_never(void)
{
    stays_idle = true;
}

PROF_PUBLIC prof_register_function prof_register __asm__(PROF_REGISTER_SYMBOL);

void prof_register(struct prof_module *module, int argc, char **argv, char **environment)
{
    if (stays_idle)
        return;
    prof_start(argc, argv, environment, false);
    prof_register_module(module);
}
