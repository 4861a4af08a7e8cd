/* Decides which probes are on. Until the tree or an observer wants some, nothing is even read. */
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/feature.h"
#include "probe/calls.h"
#include "probe/counter.h"
#include "probe/events.h"
#include "probe/sites.h"
#include "probe/stack.h"
#include "probe/transfers.h"

const struct prof_counter *prof_probe_counter;

static prof_probe_selector *current_selector;
static void *selector_context;
static bool wants_everything;

static bool has_probe(const struct prof_probed *probed)
{
    return probed->flags && probed->function;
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
    return sites->probed ? sites : NULL;
}

static void find_targets(prof_code *targets)
{
    static const prof_code slow_paths[PROF_TARGET_COUNT] = {
        [PROF_TARGET_ENTRY] = prof_probe_entry,        [PROF_TARGET_SOURCE] = prof_probe_entry,
        [PROF_TARGET_RETURN] = prof_probe_return,      [PROF_TARGET_LEAVE] = prof_probe_leave,
        [PROF_TARGET_TAIL] = prof_probe_tail,          [PROF_TARGET_DIRECT_TAIL] = prof_probe_tail,
        [PROF_TARGET_SIMPLE_TAIL] = prof_probe_tail,   [PROF_TARGET_RESUME] = prof_probe_resume,
        [PROF_TARGET_LEAN_RETURN] = prof_probe_return, [PROF_TARGET_LEAN_ENTRY] = prof_probe_entry,
    };
    for (size_t kind = 0; kind < PROF_TARGET_COUNT; kind++)
        targets[kind] = slow_paths[kind];
    if (current_selector) {
        targets[PROF_TARGET_LEAN_RETURN] = prof_stack_observer->fast_return;
        targets[PROF_TARGET_LEAN_ENTRY] = prof_stack_observer->fast_entry;
    }
    for (size_t kind = 0; prof_probe_counter && kind < PROF_TARGET_COUNT; kind++)
        if (prof_probe_counter->fast_paths[kind])
            targets[kind] = prof_probe_counter->fast_paths[kind];
}

struct demand {
    bool activations;
    bool events;
};

static struct demand choose_functions(const struct prof_image *image, struct prof_sites *sites)
{
    struct demand demand = {0};
    for (size_t index = 0; index < image->function_count; index++) {
        struct prof_probed *probed = &sites->probed[index];
        bool asked = current_selector && has_probe(probed);
        probed->tag = asked ? current_selector(probed, selector_context) : 0;
        probed->is_followed = probed->tag;
        demand.activations |= probed->is_followed;
        demand.events |= probed->tag && probed->flags & (PROF_PROBED_SOURCE | PROF_PROBED_MARK);
    }
    /* An inlined function's activation takes its slot from that of its host. */
    for (size_t index = 0; index < sites->lodging_count; index++)
        if (sites->probed[sites->lodgings[index].guest].tag)
            sites->probed[sites->lodgings[index].host].is_followed = true;
    return demand;
}

static bool is_wanted(const struct prof_patch *patch, bool is_followed, struct demand demand)
{
    switch (patch->target) {
    case PROF_TARGET_SOURCE:
        return wants_everything;
    case PROF_TARGET_ENTRY:
    case PROF_TARGET_LEAN_ENTRY:
        return wants_everything ||
               (is_followed && prof_body_at(patch->code)->role == PROF_BODY_FUNCTION);
    case PROF_TARGET_RESUME:
        return demand.activations;
    case PROF_TARGET_RETURN:
    case PROF_TARGET_LEAN_RETURN:
    case PROF_TARGET_LEAVE:
        return is_followed;
    default:
        return is_followed || wants_everything;
    }
}

static void choose_patches(struct prof_sites *sites, struct demand demand)
{
    for (size_t index = 0; index < sites->patch_count; index++) {
        struct prof_patch *patch = &sites->patches[index];
        patch->wanted = is_wanted(patch, sites->probed[patch->function].is_followed, demand);
        if (patch->form == PROF_PATCH_ENTRY) {
            struct prof_body *body = prof_body_at(patch->code);
            bool is_plain = body->role == PROF_BODY_FUNCTION && !body->has_event;
            body->tag = is_plain ? body->probed->tag : 0;
        }
    }
}

static void update(struct prof_image *image)
{
    struct prof_sites *sites = sites_of(image);
    if (!sites)
        return;
    struct demand demand = choose_functions(image, sites);
    prof_stack_is_in_use |= demand.activations;
    /* Events stay on once wanted, for the leaves of calls that are under way. */
    if (demand.events) {
        image->module->event = (prof_code)prof_probe_event;
        atomic_thread_fence(memory_order_release);
        image->module->events = 1;
    }
    choose_patches(sites, demand);
    prof_code targets[PROF_TARGET_COUNT];
    find_targets(targets);
    int error = prof_patch_apply(image, sites->patches, sites->patch_count, targets);
    if (error)
        report_failure(image, prof_error_text(error));
    for (size_t index = 0; index < image->function_count; index++)
        sites->probed[index].is_counted =
            wants_everything && !error && !sites->probed[index].hides_entries;
}

static void update_all(void)
{
    for (struct prof_image *image = prof_images(); image; image = image->next)
        update(image);
    if (prof_probe_counter)
        prof_probe_counter->review();
}

bool prof_probe_set_counter(const struct prof_counter *counter)
{
    if (!current_selector)
        prof_probe_counter = counter;
    return prof_probe_counter;
}

void prof_probe_everything(bool everything)
{
    wants_everything = everything;
    update_all();
}

void prof_probe_observe(const struct prof_observer *observer)
{
    prof_stack_observer = observer;
}

void prof_probe_select(prof_probe_selector *selector, void *context)
{
    prof_transfers_hook();
    prof_lock();
    current_selector = selector;
    selector_context = context;
    update_all();
    prof_unlock();
}

static void add_module(struct prof_image *image)
{
    if (wants_everything || current_selector)
        update(image);
    if (prof_probe_counter && image->module)
        prof_probe_counter->review();
}

static void remove_module(struct prof_image *image)
{
    if (!image->probe)
        return;
    prof_sites_release(image, image->probe);
    if (prof_probe_counter)
        prof_probe_counter->review();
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
