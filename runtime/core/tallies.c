/* A tally is image->past plus, while recording, what the counters now say. So pausing adds the
 * counters to image->past and resuming subtracts them, and no thread ever has to change the
 * counters of another that is running. */
#include "core/tallies.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/counters.h"
#include "core/process.h"
#include "core/thread.h"

#define ADD UINT64_C(1)
#define SUBTRACT UINT64_MAX

struct summation {
    const struct prof_image *image;
    struct prof_tally *tallies;
    uint64_t sign;
};

static size_t tally_count(const struct prof_image *image)
{
    return image->function_count + image->call_site_count;
}

static size_t block_count(const struct prof_module *module)
{
    return (size_t)(module->blocks_end - module->blocks);
}

/* Out of range if it points elsewhere. */
static size_t index_of_function(const struct prof_module *module, const void *pointer)
{
    return ((uintptr_t)pointer - (uintptr_t)module->functions) / sizeof *module->functions;
}

static void add_to_tally(const struct summation *sum, size_t index, bool pending, uint64_t amount)
{
    struct prof_tally *tally = &sum->tallies[index];
    *(pending ? &tally->pending : &tally->calls) += sum->sign * amount;
}

static void add_term(const struct summation *sum, const struct prof_term *term, uint64_t counter)
{
    const struct prof_image *image = sum->image;
    const struct prof_module *module = image->module;
    uint64_t amount = (uint64_t)(int64_t)term->factor * counter;
    uintptr_t target = (uintptr_t)prof_follow(&term->tally);
    size_t function = index_of_function(module, prof_follow(&term->tally));
    size_t site = (target - (uintptr_t)module->call_sites) / sizeof *module->call_sites;
    size_t block = (target - (uintptr_t)module->blocks) / sizeof *module->blocks;

    if (site < image->call_site_count) {
        add_to_tally(sum, image->function_count + site, target & PROF_PENDING, amount);
        function = index_of_function(module, prof_follow(&module->call_sites[site].callee));
    }
    if (function < image->function_count)
        add_to_tally(sum, function, target & PROF_PENDING, amount);
    if (block < block_count(module))
        image->inherited[block] += amount;
}

static void add_own_counters(void *sum, const struct prof_block *block,
                             const volatile uint64_t *counters)
{
    const struct prof_term *term = prof_follow(&block->terms);
    for (uint32_t left = block->term_count; left; left--, term++)
        if (term->counter != PROF_INHERITED_COUNTER)
            add_term(sum, term, counters[term->counter]);
}

/* Callers mostly follow their callees, so few passes are needed until none finds anything. */
static bool hand_down_inherited(const struct summation *sum)
{
    const struct prof_module *module = sum->image->module;
    bool found = false;
    for (size_t index = block_count(module); index-- > 0;) {
        uint64_t counter = sum->image->inherited[index];
        if (!counter)
            continue;
        sum->image->inherited[index] = 0;
        found = true;
        const struct prof_term *term = prof_follow(&module->blocks[index].terms);
        for (uint32_t left = module->blocks[index].term_count; left; left--, term++)
            if (term->counter == PROF_INHERITED_COUNTER)
                add_term(sum, term, counter);
    }
    return found;
}

static void add_counters(const struct prof_image *image, struct prof_tally *tallies, uint64_t sign)
{
    struct summation sum = {image, tallies, sign};
    prof_counters_visit(image, add_own_counters, &sum);
    while (hand_down_inherited(&sum))
        continue;
}

bool prof_tallies_add_module(struct prof_image *image, const struct prof_module *module)
{
    size_t functions = (size_t)(module->functions_end - module->functions);
    size_t sites = (size_t)(module->call_sites_end - module->call_sites);
    if (!image->past) {
        size_t count = functions + sites;
        image->past = prof_allocate(2 * count * sizeof *image->past +
                                    block_count(module) * sizeof *image->inherited + functions);
        if (!image->past)
            return false;
        image->totals = image->past + count;
        image->inherited = (uint64_t *)(image->totals + count);
        image->kept = (unsigned char *)(image->inherited + block_count(module));
        image->function_count = functions;
        image->call_site_count = sites;
    }
    if (functions != image->function_count || sites != image->call_site_count)
        return false;
    image->functions = module->functions;
    image->call_sites = module->call_sites;
    image->table_address = (uintptr_t)module->functions;
    return true;
}

/* The copy of the tables keeps every distance, so that their references hold. Without `copy` this
 * only finds the bounds. */
struct mirror {
    uintptr_t start, end;
    char *copy;
};

static void mirror_bytes(struct mirror *mirror, const void *bytes, size_t size)
{
    uintptr_t start = (uintptr_t)bytes;
    if (!size)
        return;
    if (mirror->copy)
        prof_copy(mirror->copy + (start - mirror->start), bytes, size);
    mirror->start = start < mirror->start ? start : mirror->start;
    mirror->end = start + size > mirror->end ? start + size : mirror->end;
}

static void mirror_text(struct mirror *mirror, const prof_reference *reference)
{
    if (*reference)
        mirror_bytes(mirror, prof_follow(reference), prof_length(prof_follow(reference)) + 1);
}

static void mirror_tables(struct mirror *mirror, const struct prof_image *image)
{
    mirror_bytes(mirror, image->functions, image->function_count * sizeof *image->functions);
    mirror_bytes(mirror, image->call_sites, image->call_site_count * sizeof *image->call_sites);
    for (size_t index = 0; index < image->function_count; index++) {
        mirror_text(mirror, &image->functions[index].name);
        mirror_text(mirror, &image->functions[index].qualified);
        mirror_text(mirror, &image->functions[index].file);
    }
    for (size_t index = 0; index < image->call_site_count; index++) {
        mirror_text(mirror, &image->call_sites[index].callee_name);
        mirror_text(mirror, &image->call_sites[index].file);
    }
}

static void save_tables(struct prof_image *image)
{
    struct mirror mirror = {image->table_address, image->table_address, NULL};
    mirror_tables(&mirror, image);
    mirror.start -= mirror.start % _Alignof(struct prof_function);
    mirror.copy = prof_allocate(mirror.end - mirror.start);
    if (!mirror.copy)
        return;
    mirror_tables(&mirror, image);
    image->saved_functions = (void *)(mirror.copy + (image->table_address - mirror.start));
}

bool prof_tallies_remove_module(struct prof_image *image)
{
    prof_threads_drop_vanished();
    if (prof_process.recording)
        add_counters(image, image->past, ADD);
    if (!image->saved_functions)
        save_tables(image);
    uintptr_t shift = (uintptr_t)image->saved_functions - image->table_address;
    image->functions = image->saved_functions;
    image->call_sites = image->functions ? (void *)((uintptr_t)image->call_sites + shift) : NULL;
    return image->functions;
}

void prof_tallies_set_recording(bool recording)
{
    prof_threads_drop_vanished();
    for (struct prof_image *image = prof_images(); image; image = image->next)
        if (image->module)
            add_counters(image, image->past, recording ? SUBTRACT : ADD);
}

void prof_tallies_fork_child(void)
{
    prof_counters_fork_child();
    for (struct prof_image *image = prof_images(); image; image = image->next)
        if (image->past)
            prof_wipe(image->past, tally_count(image) * sizeof *image->past);
}

void prof_tallies_total(struct prof_image *image)
{
    prof_copy(image->totals, image->past, tally_count(image) * sizeof *image->past);
    if (image->module && prof_process.recording)
        add_counters(image, image->totals, ADD);
    for (size_t index = 0; index < tally_count(image); index++)
        if ((int64_t)image->totals[index].calls < 0)
            image->totals[index].calls = 0;
}
