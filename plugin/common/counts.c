/* A unit's blocks and call sites. They are written last, when it is known which sites are left
 * after optimisation: those of one caller then make one item, which other units are likely to
 * share. */
#include "common/items.h"

#include "common/memory.h"
#include "common/snippets.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct call_site {
    uint64_t hash;
    size_t caller, callee;
    char *callee_name, *file;
    uint32_t line;
    bool counted;
    /* Where its record is. */
    const struct prof_item *list;
    size_t index;
};

struct block {
    const struct prof_item *item;
    enum prof_counter_form form;
    size_t counter_count;
    struct prof_plan_term *terms;
    size_t term_count;
};

static enum prof_tally_kind kind_of(prof_tally tally)
{
    return tally % PROF_TALLY_PENDING;
}

static size_t number_of(prof_tally tally)
{
    return tally / PROF_TALLY_STEP;
}

static char *copy_text(const char *text)
{
    return text ? prof_require(strdup(text)) : NULL;
}

prof_tally prof_unit_call_site(struct prof_unit *unit, const struct prof_source_call *call)
{
    bool by_name = call->callee == PROF_NO_FUNCTION;
    uint64_t hash = prof_hash_number(unit->functions[call->caller]->hash, call->line);
    hash = prof_hash_string(hash, call->file ? call->file : "");
    hash = by_name ? prof_hash_string(hash, call->callee_name)
                   : prof_hash_number(hash, unit->functions[call->callee]->hash);
    struct prof_item *item;
    if (prof_item_add(unit, "call", hash, &item)) {
        item->number = unit->counts.site_count;
        struct call_site site = {.hash = hash,
                                 .caller = call->caller,
                                 .callee = call->callee,
                                 .callee_name = by_name ? copy_text(call->callee_name) : NULL,
                                 .file = copy_text(call->file),
                                 .line = call->line};
        PROF_APPEND(unit->counts.sites, unit->counts.site_count, site);
    }
    return prof_tally_of(PROF_TALLY_CALL_SITE, item->number);
}

static uint64_t hash_tally(const struct prof_unit *unit, prof_tally tally)
{
    size_t number = number_of(tally);
    uint64_t hash = kind_of(tally) == PROF_TALLY_FUNCTION ? unit->functions[number]->hash
                    : kind_of(tally) == PROF_TALLY_CALL_SITE
                        ? unit->counts.sites[number].hash
                        : unit->counts.blocks[number].item->hash;
    return prof_hash_number(hash, tally % PROF_TALLY_STEP);
}

/* Tallies are sums, so machine functions with the same terms can share their counters. */
static uint64_t hash_block(const struct prof_unit *unit, const struct prof_plan *plan,
                           enum prof_counter_form form)
{
    uint64_t hash = prof_hash_number(prof_hash_number(0, form), plan->counter_count);
    for (size_t i = 0; i < plan->term_count; i++) {
        const struct prof_plan_term *term = &plan->terms[i];
        hash = prof_hash_number(hash, hash_tally(unit, term->tally));
        hash = prof_hash_number(hash, (uint64_t)term->counter << 32 | (uint32_t)term->factor);
    }
    return hash;
}

/* A call site's terms also count for its callee, whose own terms must make up for that. They cancel
 * where the call was inlined, which is most of them. */
static void take_terms(struct prof_unit *unit, const struct prof_plan *plan, struct block *block)
{
    block->terms = prof_allocate(2 * plan->term_count, sizeof *block->terms);
    for (size_t i = 0; i < plan->term_count; i++) {
        struct prof_plan_term term = plan->terms[i];
        block->terms[block->term_count++] = term;
        if (kind_of(term.tally) != PROF_TALLY_CALL_SITE)
            continue;
        struct call_site *site = &unit->counts.sites[number_of(term.tally)];
        site->counted = true;
        if (site->callee_name)
            continue;
        prof_tally callee = prof_tally_of(PROF_TALLY_FUNCTION, site->callee);
        block->terms[block->term_count++] = (struct prof_plan_term){
            callee | (term.tally & PROF_TALLY_PENDING), term.counter, -term.factor};
    }
}

static int compare_terms(const void *first, const void *second)
{
    const struct prof_plan_term *a = first;
    const struct prof_plan_term *b = second;
    if (a->counter != b->counter)
        return a->counter < b->counter ? -1 : 1;
    return (a->tally > b->tally) - (a->tally < b->tally);
}

static void join_terms(struct block *block)
{
    qsort(block->terms, block->term_count, sizeof *block->terms, compare_terms);
    size_t kept = 0;
    for (size_t i = 0; i < block->term_count;) {
        struct prof_plan_term sum = block->terms[i++];
        while (i < block->term_count && compare_terms(&sum, &block->terms[i]) == 0)
            sum.factor += block->terms[i++].factor;
        if (sum.factor)
            block->terms[kept++] = sum;
    }
    block->term_count = kept;
}

struct prof_unit_block prof_unit_add_block(struct prof_unit *unit, const struct prof_plan *plan,
                                           enum prof_counter_form form, bool repeated)
{
    struct prof_item *item;
    if (prof_item_add(unit, "__prof_counters_", hash_block(unit, plan, form), &item)) {
        item->number = unit->counts.block_count;
        /* Its callers' terms must be able to refer to it. */
        item->repeated = repeated && !plan->inherits;
        struct block block = {item, form, plan->counter_count, NULL, 0};
        take_terms(unit, plan, &block);
        join_terms(&block);
        PROF_APPEND(unit->counts.blocks, unit->counts.block_count, block);
    }
    return (struct prof_unit_block){item->symbol, prof_tally_of(PROF_TALLY_BLOCK, item->number)};
}

/* A reference to the field itself is the 0 that stands for none. */
static const char *string_or_none(struct prof_unit *unit, const char *string)
{
    return string ? prof_item_string(unit, string) : ".";
}

static void write_call_site(struct prof_unit *unit, const struct call_site *site)
{
    fprintf(unit->out, ".long %s-.,%s-.,%s-.,%s-.,%" PRIu32 "\n",
            unit->functions[site->caller]->symbol,
            site->callee_name ? "." : unit->functions[site->callee]->symbol,
            string_or_none(unit, site->callee_name), string_or_none(unit, site->file), site->line);
}

static void write_list(struct prof_unit *unit, struct call_site *const *sites, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = prof_hash_number(hash, sites[i]->hash);
        /* Here, since a later unit may drop the list and still need its strings. */
        string_or_none(unit, sites[i]->callee_name);
        string_or_none(unit, sites[i]->file);
    }
    struct prof_item *list;
    prof_item_add(unit, "__prof_calls_", hash, &list);
    bool repeated = unit->functions[sites[0]->caller]->repeated;

    prof_item_begin(unit, list);
    prof_push_section(unit, PROF_CALL_SITES_SECTION, "a", "progbits", repeated ? list : NULL);
    fputs(".balign 4\n", unit->out);
    prof_item_define(unit, list, repeated || unit->merged);
    for (size_t i = 0; i < count; i++) {
        sites[i]->list = list;
        sites[i]->index = i;
        write_call_site(unit, sites[i]);
    }
    fputs(".popsection\n", unit->out);
    prof_item_end(unit);
}

static int compare_sites(const void *first, const void *second)
{
    const struct call_site *a = *(struct call_site *const *)first;
    const struct call_site *b = *(struct call_site *const *)second;
    if (a->caller != b->caller)
        return a->caller < b->caller ? -1 : 1;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static void write_call_sites(struct prof_unit *unit)
{
    struct call_site **sites = prof_allocate(unit->counts.site_count, sizeof *sites);
    size_t count = 0;
    for (size_t i = 0; i < unit->counts.site_count; i++)
        if (unit->counts.sites[i].counted)
            sites[count++] = &unit->counts.sites[i];
    qsort(sites, count, sizeof *sites, compare_sites);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sites[end]->caller == sites[first]->caller)
            end++;
        write_list(unit, sites + first, end - first);
    }
    free(sites);
}

static const struct prof_item *group_of(const struct block *block)
{
    return block->item->repeated ? block->item : NULL;
}

/* The record names the counters by a local label. If the linker keeps two copies of a block but
 * binds the code to one, the other then adds nothing. */
static void write_counters(struct prof_unit *unit, const struct block *block)
{
    if (block->form == PROF_COUNTERS_DIRECT)
        prof_push_section(unit, PROF_DIRECT_COUNTERS_SECTION, "awT", "nobits", group_of(block));
    else if (block->form == PROF_COUNTERS_DISPLACED)
        prof_push_section(unit, PROF_COUNTERS_SECTION, "aw", "nobits", group_of(block));
    else
        prof_push_section(unit, ".bss.prof_counters", "aw", "nobits", group_of(block));
    fputs(".balign 8\n", unit->out);
    prof_item_define(unit, block->item, block->item->repeated || unit->merged);
    size_t count = block->counter_count ? block->counter_count : 1;
    fprintf(unit->out, ".Lown%s:\n.zero %zu\n.popsection\n", block->item->symbol,
            count * sizeof(uint64_t));
}

static void write_term(struct prof_unit *unit, const struct prof_plan_term *term)
{
    size_t number = number_of(term->tally);
    size_t offset = term->tally & PROF_TALLY_PENDING ? PROF_PENDING : 0;
    if (kind_of(term->tally) == PROF_TALLY_BLOCK) {
        fprintf(unit->out, ".long .Lblock%s", unit->counts.blocks[number].item->symbol);
    } else if (kind_of(term->tally) == PROF_TALLY_FUNCTION) {
        fprintf(unit->out, ".long %s+%zu", unit->functions[number]->symbol, offset);
    } else {
        const struct call_site *site = &unit->counts.sites[number];
        fprintf(unit->out, ".long %s+%zu", site->list->symbol,
                site->index * sizeof(struct prof_call_site) + offset);
    }
    fprintf(unit->out, "-.,%" PRIu32 ",%" PRId32 "\n", term->counter, term->factor);
}

static void write_terms(struct prof_unit *unit, const struct block *block)
{
    prof_push_section(unit, "prof_terms", "a", "progbits", group_of(block));
    fprintf(unit->out, ".balign 4\n.Lterms%s:\n", block->item->symbol);
    for (size_t i = 0; i < block->term_count; i++)
        write_term(unit, &block->terms[i]);
    fputs(".popsection\n", unit->out);
}

/* Nothing need refer to the record, so it has the flag R to survive --gc-sections. */
static void write_block_record(struct prof_unit *unit, const struct block *block)
{
    const char *symbol = block->item->symbol;
    prof_push_section(unit, PROF_BLOCKS_SECTION, "aR", "progbits", group_of(block));
    fprintf(unit->out,
            ".balign 4\n.Lblock%s:\n.long .Lown%s%s,%d,%zu,%zu,.Lterms%s-.\n.popsection\n", symbol,
            symbol, block->form == PROF_COUNTERS_DIRECT ? prof_target.thread_offset : "-.",
            (int)block->form, block->counter_count, block->term_count, symbol);
}

void prof_counts_write(struct prof_unit *unit)
{
    write_call_sites(unit);
    for (size_t i = 0; i < unit->counts.block_count; i++) {
        const struct block *block = &unit->counts.blocks[i];
        prof_item_begin(unit, block->item);
        write_counters(unit, block);
        write_terms(unit, block);
        write_block_record(unit, block);
        prof_item_end(unit);
    }
}

void prof_counts_free(struct prof_counts *counts)
{
    for (size_t i = 0; i < counts->site_count; i++) {
        free(counts->sites[i].callee_name);
        free(counts->sites[i].file);
    }
    for (size_t i = 0; i < counts->block_count; i++)
        free(counts->blocks[i].terms);
    free(counts->sites);
    free(counts->blocks);
}
