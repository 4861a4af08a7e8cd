/* Decides which probes are on. Until the tree or an observer wants some, nothing is even read. */
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/feature.h"
#include "probe/body.h"
#include "probe/calls.h"
#include "probe/events.h"
#include "probe/sites.h"
#include "probe/stack.h"
#include "probe/transfers.h"

static prof_probe_selector *current_selector;
static void *selector_context;
static bool wants_everything;

static bool has_probe(const struct prof_probed *probed)
{
    return probed->flags & ~PROF_PROBED_CAREFUL && probed->function;
}

static void report_failure(const struct prof_image *image, const char *reason)
{
    struct prof_sites *sites = image->probe;
    if (sites && sites->reported)
        return;
    if (sites)
        sites->reported = true;
    prof_message("calls in %s will be missing from trees and traces: cannot set its probes: %s",
                 image->path, reason);
    prof_note_loss(PROF_LOSS_PROBES, 1, "modules whose probes could not be set");
}

/* Null if the image can have no probes. */
static struct prof_sites *sites_of(struct prof_image *image)
{
    if (!image->module)
        return NULL;
    if (!image->probe && !(image->probe = prof_allocate(sizeof(struct prof_sites)))) {
        report_failure(image, "there is not enough memory");
        return NULL;
    }
    struct prof_sites *sites = image->probe;
    if (!sites->gathered) {
        const char *error = prof_sites_gather(image, sites);
        if (error)
            report_failure(image, error);
        else if (sites->altered_count)
            report_failure(image, "some have been overwritten, as by a debugger");
    }
    return sites->probed && sites->wanted ? sites : NULL;
}

static void find_targets(prof_code *targets)
{
    static const prof_code slow_paths[PROF_TARGET_COUNT] = {
        [PROF_TARGET_ENTRY] = prof_probe_entry,      [PROF_TARGET_RETURN] = prof_probe_return,
        [PROF_TARGET_LEAVE] = prof_probe_leave,      [PROF_TARGET_TAIL] = prof_probe_tail,
        [PROF_TARGET_NEAR_TAIL] = prof_probe_tail,   [PROF_TARGET_SHORT_TAIL] = prof_probe_tail,
        [PROF_TARGET_SIMPLE_TAIL] = prof_probe_tail, [PROF_TARGET_RESUME] = prof_probe_resume,
    };
    const struct prof_builder *tree = prof_stack_builder;
    for (size_t kind = 0; kind < PROF_TARGET_COUNT; kind++)
        targets[kind] = tree && tree->fast_paths[kind] ? tree->fast_paths[kind] : slow_paths[kind];
    if (tree)
        return;
    targets[PROF_TARGET_LEAN_RETURN] = prof_stack_observer->fast_return;
    targets[PROF_TARGET_LEAN_ENTRY] = prof_stack_observer->fast_entry;
}

/* Returns whether any of the chosen needs events. */
static bool choose_functions(const struct prof_image *image, struct prof_sites *sites)
{
    bool events = prof_probe_hears_types();
    for (size_t index = 0; index < image->function_count; index++) {
        struct prof_probed *probed = &sites->probed[index];
        bool asked = current_selector && has_probe(probed);
        probed->tag = asked ? current_selector(probed, selector_context) : 0;
        sites->wanted[index] = probed->tag || wants_everything;
        events |= sites->wanted[index] && probed->flags & (PROF_PROBED_SOURCE | PROF_PROBED_MARK);
    }
    /* An inlined function's frame takes its place from that of its host. */
    for (size_t index = 0; index < sites->lodging_count; index++)
        if (sites->probed[sites->lodgings[index].guest].tag)
            sites->wanted[sites->lodgings[index].host] = true;
    return events;
}

static void choose_patches(struct prof_sites *sites)
{
    bool any = false;
    for (size_t index = 0; index < sites->patch_count; index++) {
        struct prof_patch *patch = &sites->patches[index];
        patch->wanted = sites->wanted[patch->function];
        any |= patch->wanted;
        if (patch->form == PROF_PATCH_ENTRY) {
            struct prof_body *body = prof_body_at(patch->code);
            body->tag = body->has_event ? 0 : body->probed->tag;
        }
    }
    for (size_t index = 0; index < sites->patch_count; index++)
        if (sites->patches[index].target == PROF_TARGET_RESUME)
            sites->patches[index].wanted = any;
}

static void update(struct prof_image *image)
{
    struct prof_sites *sites = sites_of(image);
    if (!sites)
        return;
    /* Events stay on once wanted, for the leaves of calls that are under way. */
    if (choose_functions(image, sites)) {
        image->module->event = (prof_code)prof_probe_event;
        atomic_thread_fence(memory_order_release);
        image->module->events = 1;
    }
    choose_patches(sites);
    prof_code targets[PROF_TARGET_COUNT];
    find_targets(targets);
    int error = prof_patch_apply(image, sites->patches, sites->patch_count, targets);
    if (error)
        report_failure(image, prof_error_text(error));
}

static void update_all(void)
{
    for (struct prof_image *image = prof_images(); image; image = image->next)
        update(image);
    if (prof_stack_builder)
        prof_stack_builder->review_keys();
}

bool prof_probe_build(const struct prof_builder *builder)
{
    prof_transfers_hook();
    prof_lock();
    if (!current_selector && !prof_stack_builder) {
        prof_stack_prepare_guesses();
        prof_stack_builder = builder;
    }
    prof_unlock();
    return prof_stack_builder;
}

void prof_probe_everything(bool everything)
{
    prof_lock();
    wants_everything = everything;
    update_all();
    prof_unlock();
}

void prof_probe_observe(const struct prof_observer *observer)
{
    prof_stack_observer = observer;
}

void prof_probe_select(prof_probe_selector *selector, void *context)
{
    prof_transfers_hook();
    prof_lock();
    prof_stack_has_selection = true;
    current_selector = selector;
    selector_context = context;
    update_all();
    prof_unlock();
}

void prof_probe_watch(struct prof_image *image,
                      const struct prof_watcher *(*choose)(const struct prof_function *function))
{
    struct prof_sites *sites = sites_of(image);
    for (size_t index = 0; sites && index < image->function_count; index++)
        if (sites->probed[index].flags & PROF_PROBED_MACHINE)
            sites->probed[index].watcher = choose(sites->probed[index].function);
}

static void add_module(struct prof_image *image)
{
    if (wants_everything || current_selector)
        update(image);
}

static void remove_module(struct prof_image *image)
{
    if (!image->probe)
        return;
    prof_sites_release(image, image->probe);
    if (prof_stack_builder)
        prof_stack_builder->review_keys();
}

static void end_thread(struct prof_thread *thread)
{
    (void)thread;
    prof_stack_close();
}

const struct prof_feature prof_probe_feature = {
    .module_added = add_module,
    .module_removed = remove_module,
    .thread_end = end_thread,
    .thread_unwound = prof_stack_close,
};
