/* A function's calls are image->calls plus, while recording, what the counters now say. So pausing
 * adds the counters to image->calls and resuming subtracts them, and no thread ever has to change
 * the counters of another that is running. */
#include "core/counters.h"

#include "base/memory.h"
#include "base/message.h"
#include "core/process.h"
#include "core/slots.h"
#include "core/thread.h"

#define ADD UINT64_C(1)
#define SUBTRACT UINT64_MAX

/* One copy of a module's counters: a thread's, or with a null `storage` the module's own. */
struct source {
    const struct prof_image *image;
    char *storage;
};

/* A copy of a module's counters that no thread has. It is never unmapped, because a coroutine that
 * has moved to another thread may still hold its address. */
struct spare_copy {
    struct spare_copy *next;
    _Alignas(PROF_CACHE_LINE_SIZE) uint64_t counters[];
};

static size_t direct_size;

static size_t copy_size(const struct prof_module *module)
{
    return (size_t)((char *)module->counters_end - (char *)module->counters);
}

static intptr_t *distance_in(char *storage, const struct prof_module *module)
{
    return (intptr_t *)(storage + module->counter_slot);
}

/* Null if the source has none of this block's counters. */
static uint64_t *find_counters(const struct source *source, const struct prof_block *block)
{
    if (block->form == PROF_COUNTERS_DIRECT)
        return source->storage ? (uint64_t *)(source->storage + block->counters) : NULL;
    uintptr_t own = (uintptr_t)prof_follow(&block->counters);
    if (!source->storage)
        return (uint64_t *)own;
    intptr_t distance = *distance_in(source->storage, source->image->module);
    if (block->form != PROF_COUNTERS_DISPLACED || !distance)
        return NULL;
    return (uint64_t *)(own + (uintptr_t)distance);
}

static bool any_counted(const uint64_t *counters, size_t count)
{
    for (size_t index = 0; counters && index < count; index++)
        if (counters[index])
            return true;
    return false;
}

static void add_block(const struct prof_image *image, const struct prof_block *block,
                      const volatile uint64_t *counters, uint64_t sign, uint64_t *calls)
{
    const struct prof_term *term = prof_follow(&block->terms);
    for (uint32_t left = block->term_count; left; left--, term++) {
        size_t index = prof_image_function_index(image, prof_follow(&term->function));
        if (index < image->function_count)
            calls[index] += sign * (uint64_t)(int64_t)term->factor * counters[term->counter];
    }
}

/* With null `calls` nothing is added. */
static void add_source(const struct source *source, uint64_t sign, uint64_t *calls, bool clear)
{
    const struct prof_module *module = source->image->module;
    for (const struct prof_block *block = module->blocks; block < module->blocks_end; block++) {
        uint64_t *counters = find_counters(source, block);
        if (!any_counted(counters, block->counter_count))
            continue;
        if (calls)
            add_block(source->image, block, counters, sign, calls);
        for (uint32_t index = 0; clear && index < block->counter_count; index++)
            counters[index] = 0;
    }
}

static void add_all_sources(const struct prof_image *image, uint64_t sign, uint64_t *calls)
{
    add_source(&(struct source){image, NULL}, sign, calls, false);
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->local)
            add_source(&(struct source){image, prof_thread_storage(thread)}, sign, calls, false);
    /* The last thread runs the exit handlers after it has ended. */
    if (!prof_local.thread)
        add_source(&(struct source){image, prof_thread_pointer()}, sign, calls, false);
}

void prof_counters_fold_storage(struct prof_image *image, char *storage)
{
    const struct prof_module *module = image->module;
    add_source(&(struct source){image, storage}, ADD, prof_process.recording ? image->calls : NULL,
               true);
    intptr_t *distance = distance_in(storage, module);
    if (!*distance)
        return;
    uintptr_t counters = (uintptr_t)module->counters + (uintptr_t)*distance;
    struct spare_copy *copy =
        (struct spare_copy *)(counters - offsetof(struct spare_copy, counters));
    *distance = 0;
    copy->next = image->spare_counters;
    image->spare_counters = copy;
}

void prof_counters_start(void)
{
    if (*(const intptr_t *)(prof_thread_pointer() + PROF_IDLE_COUNTER_SLOT))
        prof_message("this libc uses a word of the thread control block that instrumented code "
                     "takes to be zero, so the program may misbehave; please report its version");
}

void prof_counters_add_module(struct prof_module *module)
{
    bool displaced = false;
    for (const struct prof_block *block = module->blocks; block < module->blocks_end; block++) {
        if (block->form == PROF_COUNTERS_DIRECT)
            direct_size += block->counter_count * sizeof(uint64_t);
        displaced |= block->form == PROF_COUNTERS_DISPLACED;
    }
    if (!displaced)
        return;
    module->counter_slot = prof_slot_take();
    if (module->counter_slot == PROF_IDLE_COUNTER_SLOT)
        prof_note_loss(PROF_LOSS_SHARED_COUNTERS, 1,
                       "too many instrumented libraries were loaded at once, so threads shared the "
                       "counters of some");
}

void prof_counters_remove_module(struct prof_image *image)
{
    struct prof_module *module = image->module;
    prof_threads_drop_vanished();
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->local)
            prof_counters_fold_storage(image, prof_thread_storage(thread));
    if (prof_process.recording)
        add_source(&(struct source){image, NULL}, ADD, image->calls, false);
    prof_slot_release(module->counter_slot);
    module->counter_slot = PROF_IDLE_COUNTER_SLOT;
}

void prof_counters_attach(struct prof_image *image)
{
    const struct prof_module *module = image->module;
    intptr_t *distance = distance_in(prof_thread_pointer(), module);
    if (module->counter_slot == PROF_IDLE_COUNTER_SLOT || *distance)
        return;
    struct spare_copy *copy = image->spare_counters;
    if (copy)
        image->spare_counters = copy->next;
    else
        copy = prof_allocate(sizeof *copy + copy_size(module));
    if (copy)
        *distance = (intptr_t)((uintptr_t)copy->counters - (uintptr_t)module->counters);
    else
        prof_note_loss(PROF_LOSS_SHARED_COUNTERS, 1, "memory ran out, so threads shared counters");
}

void prof_counters_fold_thread(void)
{
    for (struct prof_image *image = prof_images(); image; image = image->next)
        if (image->module)
            prof_counters_fold_storage(image, prof_thread_pointer());
}

void prof_counters_set_recording(bool recording)
{
    prof_threads_drop_vanished();
    for (struct prof_image *image = prof_images(); image; image = image->next)
        if (image->module)
            add_all_sources(image, recording ? SUBTRACT : ADD, image->calls);
}

void prof_counters_fork_child(void)
{
    for (struct prof_image *image = prof_images(); image; image = image->next) {
        image->spare_counters = NULL;
        if (image->calls)
            prof_wipe(image->calls, image->function_count * sizeof *image->calls);
        if (!image->module)
            continue;
        add_source(&(struct source){image, NULL}, ADD, NULL, true);
        add_source(&(struct source){image, prof_thread_pointer()}, ADD, NULL, true);
    }
}

void prof_counters_total(struct prof_image *image)
{
    prof_copy(image->totals, image->calls, image->function_count * sizeof *image->calls);
    if (image->module && prof_process.recording)
        add_all_sources(image, ADD, image->totals);
    for (size_t index = 0; index < image->function_count; index++)
        if ((int64_t)image->totals[index] < 0)
            image->totals[index] = 0;
}

size_t prof_counters_thread_size(void)
{
    return direct_size;
}
