#include "life/registration.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/counters.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/scan.h"
#include "core/tallies.h"
#include "core/thread.h"
#include "life/api.h"
#include "life/hooks.h"
#include "stacks/capture.h"

/* From arch/early_storage.S, which only a static program has. Not hidden, for gold's sake. */
extern char *prof_early_storage __attribute__((weak));

static atomic_bool last_destructors_run;
static _Atomic uintptr_t exit_handlers_caller;

static void note_no_memory(void)
{
    prof_note_loss(PROF_LOSS_OTHER, 1, "memory ran out, so a module's calls are missing");
}

static void remove_module(void *module_pointer)
{
    struct prof_module *module = module_pointer;
    struct prof_image *image = module->state;
    module->events = 0;
    PROF_NOTIFY(module_removed, image);
    if (!prof_tallies_remove_module(image))
        note_no_memory();
    prof_counters_remove_module(image);
    image->module = NULL;
    module->state = NULL;
}

void prof_note_last_destructors(void)
{
    last_destructors_run = true;
}

void prof_note_exit_handlers(const void *caller)
{
    exit_handlers_caller = (uintptr_t)caller;
}

/* The dynamic linker's destructors at exit are an exit handler like ours, and have its caller. */
static bool is_called_by_exit(void)
{
    struct prof_unwinder unwinder;
    prof_unwind_from_here(&unwinder);
    while (prof_unwinder_is_in_runtime(&unwinder))
        if (prof_unwind_step(&unwinder) != PROF_STEP_CALLER)
            return false;
    for (const struct prof_image *linker = unwinder.image; unwinder.image == linker;)
        if (prof_unwind_step(&unwinder) != PROF_STEP_CALLER)
            return false;
    return prof_unwinder_address(&unwinder) == exit_handlers_caller;
}

/* At exit a module stays, since later destructors and other threads may still call it. But that
 * must be certain, for not every unloading passes the hook: a pointer to dlclose may be older than
 * the runtime, and glibc makes up for one that it had to put off even in a dlopen that fails. */
static void finish_module(struct prof_module *module)
{
    const struct prof_image *image = module->state;
    if (!image)
        return;
    if (image->came_with_program || (exit_handlers_caller && is_called_by_exit()))
        prof_note_last_destructors();
    else if (!last_destructors_run || prof_local.closing_depth || !prof_hook_dlclose.complete)
        prof_run_locked(remove_module, module);
}

static bool has_marks(const struct prof_module *module)
{
    const struct prof_function *function = module->functions;
    while (function < module->functions_end && !(function->flags & PROF_FUNCTION_MARK))
        function++;
    return function < module->functions_end;
}

static void add_module(void *module_pointer)
{
    struct prof_module *module = module_pointer;
    struct prof_image *image = prof_image_at((uintptr_t)module);
    module->api = prof_api_table();
    if (!image || !prof_tallies_add_module(image, module) ||
        !prof_counters_add_module(image, module)) {
        note_no_memory();
        return;
    }
    image->flags |= PROF_MODULE_INSTRUMENTED;
    image->has_marks = has_marks(module);
    module->state = image;
    module->finish = finish_module;
    module->held_call_slot = (char *)&prof_local.held_calls - prof_thread_pointer();
    image->module = module;
    module->attach = prof_attach_entry;
    if (&prof_early_storage && prof_early_storage)
        prof_counters_fold_storage(image, prof_early_storage);
    PROF_NOTIFY(module_added, image);
}

void prof_register_module(struct prof_module *module)
{
    if (module->state)
        return;
    prof_scan_images();
    for (const struct prof_feature *const *each = prof_features; *each; each++)
        if ((*each)->module_coming)
            (*each)->module_coming();
    prof_run_locked(add_module, module);
    prof_thread_attach();
}
