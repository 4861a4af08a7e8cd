/* The end of a thread should cost the same in any program. So it reads no table: its copy of
 * DISPLACED counters goes to the next thread as it is, and its DIRECT counters are swept as plain
 * memory, which takes about as long as glibc took to zero them. */
#include "core/counters.h"

#include "base/memory.h"
#include "base/message.h"
#include "core/slots.h"
#include "core/thread.h"

/* It is never unmapped, because a coroutine that has moved to another thread may still hold its
 * address. */
struct prof_counter_copy {
    struct prof_counter_copy *next, *next_spare;
    _Alignas(PROF_CACHE_LINE_SIZE) uint64_t counters[];
};

/* DIRECT counters with none of the program's own variables among them. */
struct stretch {
    ptrdiff_t offset; /* from the thread pointer */
    size_t count;
};

/* Only the executable can have such counters. */
static struct {
    const struct prof_image *image;
    struct stretch *stretches;
    size_t stretch_count;
    size_t size;
    /* The sums of the threads that have ended, laid out as if this were their thread pointer. */
    char *ended;
} direct;

static size_t copy_size(const struct prof_module *module)
{
    return (size_t)((char *)module->counters_end - (char *)module->counters);
}

static intptr_t *distance_in(char *storage, const struct prof_module *module)
{
    return (intptr_t *)(storage + module->counter_slot);
}

static intptr_t distance_of(const struct prof_counter_copy *copy, const struct prof_module *module)
{
    return (intptr_t)((uintptr_t)copy->counters - (uintptr_t)module->counters);
}

/* Null if the thread counts in the module's own. */
static struct prof_counter_copy *copy_in(char *storage, const struct prof_module *module)
{
    intptr_t distance = *distance_in(storage, module);
    uintptr_t counters = (uintptr_t)module->counters + (uintptr_t)distance;
    return distance ? (void *)(counters - offsetof(struct prof_counter_copy, counters)) : NULL;
}

static inline bool any_counted(const uint64_t *counters, size_t count)
{
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (size_t index = 0; index < count; index++)
        bits |= counters[index];
    return bits;
}

static void move_counts(uint64_t *target, uint64_t *source, size_t count)
{
    enum { STRIDE = 16 };
    for (size_t start = 0; start < count; start += STRIDE) {
        if (count - start >= STRIDE && !any_counted(source + start, STRIDE))
            continue;
        for (size_t index = start; index < count && index < start + STRIDE; index++) {
            target[index] += source[index];
            source[index] = 0;
        }
    }
}

void prof_counters_fold_storage(struct prof_image *image, char *storage)
{
    for (size_t index = 0; image == direct.image && index < direct.stretch_count; index++) {
        struct stretch stretch = direct.stretches[index];
        move_counts((uint64_t *)(direct.ended + stretch.offset),
                    (uint64_t *)(storage + stretch.offset), stretch.count);
    }
    struct prof_counter_copy *copy = copy_in(storage, image->module);
    if (!copy)
        return;
    *distance_in(storage, image->module) = 0;
    copy->next_spare = image->spare_counters;
    image->spare_counters = copy;
}

void prof_counters_start(void)
{
    if (*(const intptr_t *)(prof_thread_pointer() + PROF_IDLE_COUNTER_SLOT))
        prof_message("this libc uses a word of the thread control block that instrumented code "
                     "takes to be zero, so the program may misbehave; please report its version");
}

/* A block without counters still has room for one. */
static struct stretch stretch_of(const struct prof_block *block)
{
    return (struct stretch){block->counters, block->counter_count ? block->counter_count : 1};
}

static ptrdiff_t end_of(struct stretch stretch)
{
    return stretch.offset + (ptrdiff_t)(stretch.count * sizeof(uint64_t));
}

static bool add_direct_counters(const struct prof_image *image, const struct prof_module *module)
{
    direct.stretches =
        prof_allocate((size_t)(module->blocks_end - module->blocks) * sizeof *direct.stretches);
    if (!direct.stretches)
        return false;
    ptrdiff_t lowest = 0;
    ptrdiff_t highest = 0;
    struct stretch *last = NULL;
    for (const struct prof_block *block = module->blocks; block < module->blocks_end; block++) {
        if (block->form != PROF_COUNTERS_DIRECT)
            continue;
        struct stretch stretch = stretch_of(block);
        if (last && end_of(*last) == stretch.offset)
            last->count += stretch.count;
        else
            *(last = &direct.stretches[direct.stretch_count++]) = stretch;
        direct.size += stretch.count * sizeof(uint64_t);
        lowest = stretch.offset < lowest ? stretch.offset : lowest;
        highest = end_of(stretch) > highest ? end_of(stretch) : highest;
    }
    char *sums = prof_allocate((size_t)(highest - lowest));
    if (!sums)
        return false;
    direct.ended = sums - lowest;
    direct.image = image;
    return true;
}

static bool has_form(const struct prof_module *module, enum prof_counter_form form)
{
    for (const struct prof_block *block = module->blocks; block < module->blocks_end; block++)
        if (block->form == form)
            return true;
    return false;
}

bool prof_counters_add_module(struct prof_image *image, struct prof_module *module)
{
    if (has_form(module, PROF_COUNTERS_DIRECT) && !add_direct_counters(image, module))
        return false;
    if (!has_form(module, PROF_COUNTERS_DISPLACED))
        return true;
    module->counter_slot = prof_slot_take();
    if (module->counter_slot == PROF_IDLE_COUNTER_SLOT)
        prof_note_loss(PROF_LOSS_SHARED_COUNTERS, 1,
                       "too many instrumented libraries were loaded at once, so threads shared the "
                       "counters of some");
    return true;
}

void prof_counters_remove_module(struct prof_image *image)
{
    struct prof_module *module = image->module;
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->local)
            prof_counters_fold_storage(image, prof_thread_storage(thread));
    for (struct prof_counter_copy *copy = image->counters; copy; copy = copy->next)
        prof_wipe(copy->counters, copy_size(module));
    prof_slot_release(module->counter_slot);
    module->counter_slot = PROF_IDLE_COUNTER_SLOT;
}

static struct prof_counter_copy *take_copy(struct prof_image *image)
{
    struct prof_counter_copy *copy = image->spare_counters;
    if (copy) {
        image->spare_counters = copy->next_spare;
        return copy;
    }
    copy = prof_allocate(sizeof *copy + copy_size(image->module));
    if (!copy)
        return NULL;
    copy->next = image->counters;
    return image->counters = copy;
}

void prof_counters_attach(struct prof_image *image)
{
    const struct prof_module *module = image->module;
    intptr_t *distance = distance_in(prof_thread_pointer(), module);
    if (module->counter_slot == PROF_IDLE_COUNTER_SLOT || *distance)
        return;
    const struct prof_counter_copy *copy = take_copy(image);
    if (copy)
        *distance = distance_of(copy, module);
    else
        prof_note_loss(PROF_LOSS_SHARED_COUNTERS, 1, "memory ran out, so threads shared counters");
}

void prof_counters_fold_thread(void)
{
    for (struct prof_image *image = prof_images(); image; image = image->next)
        if (image->module)
            prof_counters_fold_storage(image, prof_thread_pointer());
}

/* Of one form or another: see find_counters. */
struct source {
    const struct prof_module *module;
    char *storage;     /* a thread pointer, or null */
    intptr_t distance; /* without storage: of a copy, or 0 for the module's own */
};

/* Null if the source has none of this block's counters. */
static uint64_t *find_counters(struct source source, const struct prof_block *block)
{
    if (block->form == PROF_COUNTERS_DIRECT)
        return source.storage ? (uint64_t *)(source.storage + block->counters) : NULL;
    if (source.storage || (source.distance && block->form != PROF_COUNTERS_DISPLACED))
        return NULL;
    return (uint64_t *)((uintptr_t)prof_follow(&block->counters) + (uintptr_t)source.distance);
}

static void visit_source(struct source source, prof_counters_visitor *visit, void *context)
{
    const struct prof_module *module = source.module;
    for (const struct prof_block *block = module->blocks; block < module->blocks_end; block++) {
        const uint64_t *counters = find_counters(source, block);
        if (counters && any_counted(counters, block->counter_count))
            visit(context, block, counters);
    }
}

void prof_counters_visit(const struct prof_image *image, prof_counters_visitor *visit,
                         void *context)
{
    const struct prof_module *module = image->module;
    visit_source((struct source){module, NULL, 0}, visit, context);
    for (const struct prof_counter_copy *copy = image->counters; copy; copy = copy->next)
        visit_source((struct source){module, NULL, distance_of(copy, module)}, visit, context);
    if (image != direct.image)
        return;
    visit_source((struct source){module, direct.ended, 0}, visit, context);
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->local)
            visit_source((struct source){module, prof_thread_storage(thread), 0}, visit, context);
    /* The last thread runs the exit handlers after it has ended. */
    if (!prof_local.thread)
        visit_source((struct source){module, prof_thread_pointer(), 0}, visit, context);
}

static void clear_block(void *unused, const struct prof_block *block,
                        const volatile uint64_t *counters)
{
    (void)unused;
    prof_zero((void *)counters, block->counter_count * sizeof *counters);
}

/* The other threads' copies are forgotten, since clearing them would copy their pages. */
void prof_counters_fork_child(void)
{
    char *storage = prof_thread_pointer();
    for (struct prof_image *image = prof_images(); image; image = image->next) {
        const struct prof_module *module = image->module;
        image->spare_counters = NULL;
        image->counters = module ? copy_in(storage, module) : NULL;
        if (image->counters) {
            image->counters->next = NULL;
            prof_wipe(image->counters->counters, copy_size(module));
        }
        if (module)
            visit_source((struct source){module, NULL, 0}, clear_block, NULL);
    }
    if (!direct.image)
        return;
    visit_source((struct source){direct.image->module, storage, 0}, clear_block, NULL);
    visit_source((struct source){direct.image->module, direct.ended, 0}, clear_block, NULL);
}

size_t prof_counters_thread_size(void)
{
    return direct.size;
}
