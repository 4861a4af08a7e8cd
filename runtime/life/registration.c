#include "life/registration.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/counters.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/scan.h"
#include "core/thread.h"
#include "life/api.h"
#include "life/hooks.h"

/* From arch/early_storage.S, which only a static program has. Not hidden, for gold's sake. */
extern char *prof_early_storage __attribute__((weak));

static atomic_bool last_destructors_run;

static void note_no_memory(void)
{
    prof_note_loss(PROF_LOSS_OTHER, 1, "memory ran out, so a module's calls are missing");
}

static size_t text_size(const prof_reference *reference)
{
    return *reference ? prof_length(prof_follow(reference)) + 1 : 0;
}

static char *copy_text(prof_reference *target, const prof_reference *source, char *space)
{
    size_t size = text_size(source);
    *target = size ? (prof_reference)(space - (char *)target) : 0;
    prof_copy(space, prof_follow(source), size);
    return space + size;
}

static bool continues_file(const struct prof_function *functions, size_t index)
{
    return index && functions[index].file &&
           prof_follow(&functions[index].file) == prof_follow(&functions[index - 1].file);
}

static const struct prof_function *copy_functions(const struct prof_function *functions,
                                                  size_t count)
{
    size_t size = count * sizeof *functions;
    for (size_t index = 0; index < count; index++) {
        size += text_size(&functions[index].name) + text_size(&functions[index].qualified);
        size += continues_file(functions, index) ? 0 : text_size(&functions[index].file);
    }
    struct prof_function *copies = prof_allocate(size);
    if (!copies)
        return NULL;
    char *space = (char *)(copies + count);
    for (size_t index = 0; index < count; index++) {
        struct prof_function *copy = &copies[index];
        *copy = functions[index];
        space = copy_text(&copy->name, &functions[index].name, space);
        space = copy_text(&copy->qualified, &functions[index].qualified, space);
        if (continues_file(functions, index))
            copy->file = copy[-1].file - (prof_reference)sizeof *copy;
        else
            space = copy_text(&copy->file, &functions[index].file, space);
    }
    return copies;
}

static void remove_module(void *module_pointer)
{
    struct prof_module *module = module_pointer;
    struct prof_image *image = module->state;
    module->events = 0;
    PROF_NOTIFY(module_removed, image);
    prof_counters_remove_module(image);
    if (!image->saved_functions)
        image->saved_functions = copy_functions(image->functions, image->function_count);
    if (!image->saved_functions)
        note_no_memory();
    image->functions = image->saved_functions;
    image->module = NULL;
    module->state = NULL;
}

void prof_note_last_destructors(void)
{
    last_destructors_run = true;
}

/* At exit a module stays, since later destructors and other threads may still call it. But that
 * must be certain, for not every unloading passes the hook: a pointer to dlclose may be older than
 * the runtime, and glibc makes up for one that it had to put off even in a dlopen that fails. */
static void finish_module(struct prof_module *module)
{
    const struct prof_image *image = module->state;
    if (!image)
        return;
    if (image->came_with_program)
        prof_note_last_destructors();
    else if (!last_destructors_run || prof_local.closing_depth || !prof_hook_dlclose.complete)
        prof_run_locked(remove_module, module);
}

static bool make_room(struct prof_image *image, size_t count)
{
    if (image->calls)
        return count == image->function_count;
    uint64_t *calls = prof_allocate(count * (2 * sizeof *calls + sizeof *image->kept));
    if (!calls)
        return false;
    image->function_count = count;
    image->totals = calls + count;
    image->kept = (unsigned char *)(calls + 2 * count);
    image->calls = calls;
    return true;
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
    if (!image || !make_room(image, (size_t)(module->functions_end - module->functions))) {
        note_no_memory();
        return;
    }
    image->flags |= PROF_MODULE_INSTRUMENTED;
    image->functions = module->functions;
    image->table_address = (uintptr_t)module->functions;
    image->has_marks = has_marks(module);
    prof_counters_add_module(module);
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
    prof_run_locked(add_module, module);
    prof_thread_attach();
}
