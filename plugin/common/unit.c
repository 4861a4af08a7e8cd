/* Whatever several units may share is named by a hash of its contents and put in a COMDAT group of
 * its own. In the group of the function that uses it, it would keep that function alive under
 * --gc-sections. */
#include "common/unit.h"

#include "common/memory.h"
#include "common/snippets.h"
#include "common/text.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* A string, a function record or a block that has been written. */
struct item {
    uint64_t hash;
    size_t number; /* of a function */
    char symbol[40];
};

struct prof_unit {
    char *runtime_path;
    bool merged;
    uint64_t api_bits;
    void *items; /* a tree of <search.h> */
    const struct item **functions;
    size_t function_count;
    FILE *out;
    char *assembly;
    size_t assembly_size;
    char *site;
};

struct prof_unit *prof_unit_create(const char *runtime_path, bool merged)
{
    struct prof_unit *unit = prof_allocate(1, sizeof *unit);
    unit->runtime_path = prof_require(strdup(runtime_path));
    unit->merged = merged;
    unit->out = prof_require(open_memstream(&unit->assembly, &unit->assembly_size));
    return unit;
}

void prof_unit_destroy(struct prof_unit *unit)
{
    fclose(unit->out);
    tdestroy(unit->items, free);
    free(unit->runtime_path);
    free(unit->functions);
    free(unit->assembly);
    free(unit->site);
    free(unit);
}

/* The finaliser of SplitMix64, which spreads every bit over the whole word. */
static uint64_t hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) + UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

static uint64_t hash_string(uint64_t hash, const char *string)
{
    do
        hash = hash_number(hash, (unsigned char)*string);
    while (*string++);
    return hash;
}

static int compare_items(const void *first, const void *second)
{
    uint64_t a = ((const struct item *)first)->hash;
    uint64_t b = ((const struct item *)second)->hash;
    return (a > b) - (a < b);
}

/* Finds or adds the item, and returns whether it is new. */
static bool add_item(struct prof_unit *unit, const char *prefix, uint64_t hash, struct item **item)
{
    struct item *added = prof_allocate(1, sizeof *added);
    added->hash = hash_string(hash, prefix);
    *item = *(struct item **)prof_require(tsearch(added, &unit->items, compare_items));
    if (*item != added) {
        free(added);
        return false;
    }
    snprintf(added->symbol, sizeof added->symbol, "%s%016" PRIx64, prefix, added->hash);
    return true;
}

/* Where units are joined, only the first defines an item. */
static void begin_once(struct prof_unit *unit, const struct item *item)
{
    if (unit->merged)
        fprintf(unit->out, ".ifndef .Lonce%s\n.set .Lonce%s,1\n", item->symbol, item->symbol);
}

static void end_once(struct prof_unit *unit)
{
    if (unit->merged)
        fputs(".endif\n", unit->out);
}

/* `group` may be null. */
static void push_section(struct prof_unit *unit, const char *name, const char *flags,
                         const char *type, const struct item *group)
{
    if (group)
        fprintf(unit->out, ".pushsection %s,\"%sG\",@%s,%s,comdat\n", name, flags, type,
                group->symbol);
    else
        fprintf(unit->out, ".pushsection %s,\"%s\",@%s\n", name, flags, type);
}

static void define(struct prof_unit *unit, const struct item *item, bool visible)
{
    if (visible)
        fprintf(unit->out, ".weak %s\n.hidden %s\n", item->symbol, item->symbol);
    fprintf(unit->out, "%s:\n", item->symbol);
}

static const char *add_string(struct prof_unit *unit, const char *string)
{
    struct item *item;
    if (!add_item(unit, ".Lprof_", hash_string(0, string), &item))
        return item->symbol;
    begin_once(unit, item);
    char *quoted = prof_quote(string);
    fprintf(unit->out, ".pushsection prof_names,\"aMS\",@progbits,1\n%s:\n.asciz %s\n.popsection\n",
            item->symbol, quoted);
    free(quoted);
    end_once(unit);
    return item->symbol;
}

static const char *file_of(const struct prof_source_function *function)
{
    return function->names.file ? function->names.file : "";
}

static uint64_t hash_function(const struct prof_unit *unit,
                              const struct prof_source_function *function)
{
    uint64_t hash = hash_string(function->flags, function->names.linkage);
    if (function->flags & (PROF_FUNCTION_STATIC | PROF_FUNCTION_MARK))
        hash = hash_string(hash, file_of(function));
    if (function->owner != PROF_NO_FUNCTION)
        hash = hash_number(hash, unit->functions[function->owner]->hash);
    return hash;
}

static void write_function(struct prof_unit *unit, const struct item *item,
                           const struct prof_source_function *function)
{
    const struct prof_names *names = &function->names;
    const char *name = add_string(unit, names->linkage);
    const char *qualified = names->qualified ? add_string(unit, names->qualified) : name;
    const char *file = add_string(unit, file_of(function));
    /* A reference to the field itself is the 0 that stands for none. */
    const char *owner =
        function->owner == PROF_NO_FUNCTION ? "." : unit->functions[function->owner]->symbol;

    begin_once(unit, item);
    push_section(unit, PROF_FUNCTIONS_SECTION, "a", "progbits", function->repeated ? item : NULL);
    fputs(".balign 4\n", unit->out);
    define(unit, item, function->repeated || unit->merged);
    fprintf(unit->out, ".long %s-.,%s-.,%s-.,%s-.,%" PRIu32 ",%" PRIu32 "\n.popsection\n", name,
            qualified, file, owner, function->line, function->flags);
    end_once(unit);
}

size_t prof_unit_function(struct prof_unit *unit, const struct prof_source_function *function)
{
    struct item *item;
    if (add_item(unit, "__prof_function_", hash_function(unit, function), &item)) {
        item->number = unit->function_count;
        PROF_APPEND(unit->functions, unit->function_count, item);
        write_function(unit, item, function);
    }
    return item->number;
}

const char *prof_unit_function_symbol(const struct prof_unit *unit, size_t function)
{
    return unit->functions[function]->symbol;
}

/* Counts are sums, so machine functions with the same terms can share their counters. */
static uint64_t hash_block(const struct prof_unit *unit, const struct prof_plan *plan,
                           enum prof_counter_form form)
{
    uint64_t hash = hash_number(hash_number(0, form), plan->counter_count);
    for (size_t i = 0; i < plan->term_count; i++) {
        const struct prof_plan_term *term = &plan->terms[i];
        hash = hash_number(hash, unit->functions[term->function]->hash);
        hash = hash_number(hash, (uint64_t)term->counter << 32 | (uint32_t)term->factor);
    }
    return hash;
}

struct block {
    const struct item *item;
    const struct item *group;
    const struct prof_plan *plan;
    enum prof_counter_form form;
};

/* The record names the counters by a local label. If the linker keeps two copies of a block but
 * binds the code to one, the other then adds nothing. */
static void write_counters(struct prof_unit *unit, const struct block *block)
{
    if (block->form == PROF_COUNTERS_DIRECT)
        push_section(unit, PROF_DIRECT_COUNTERS_SECTION, "awT", "nobits", block->group);
    else if (block->form == PROF_COUNTERS_DISPLACED)
        push_section(unit, PROF_COUNTERS_SECTION, "aw", "nobits", block->group);
    else
        push_section(unit, ".bss.prof_counters", "aw", "nobits", block->group);
    fputs(".balign 8\n", unit->out);
    define(unit, block->item, block->group || unit->merged);
    size_t count = block->plan->counter_count ? block->plan->counter_count : 1;
    fprintf(unit->out, ".Lown%s:\n.zero %zu\n.popsection\n", block->item->symbol,
            count * sizeof(uint64_t));
}

static void write_terms(struct prof_unit *unit, const struct block *block)
{
    push_section(unit, "prof_terms", "a", "progbits", block->group);
    fprintf(unit->out, ".balign 4\n.Lterms%s:\n", block->item->symbol);
    for (size_t i = 0; i < block->plan->term_count; i++) {
        const struct prof_plan_term *term = &block->plan->terms[i];
        fprintf(unit->out, ".long %s-.,%" PRIu32 ",%" PRId32 "\n",
                unit->functions[term->function]->symbol, term->counter, term->factor);
    }
    fputs(".popsection\n", unit->out);
}

/* Nothing refers to the record, so it needs the flag R to survive --gc-sections. */
static void write_block_record(struct prof_unit *unit, const struct block *block)
{
    const char *symbol = block->item->symbol;
    push_section(unit, PROF_BLOCKS_SECTION, "aR", "progbits", block->group);
    fprintf(unit->out, ".balign 4\n.long .Lown%s%s,%d,%zu,%zu,.Lterms%s-.\n.popsection\n", symbol,
            block->form == PROF_COUNTERS_DIRECT ? prof_target.thread_offset : "-.",
            (int)block->form, block->plan->counter_count, block->plan->term_count, symbol);
}

const char *prof_unit_block(struct prof_unit *unit, const struct prof_plan *plan,
                            enum prof_counter_form form, bool repeated)
{
    struct item *item;
    if (!add_item(unit, "__prof_counters_", hash_block(unit, plan, form), &item))
        return item->symbol;
    struct block block = {item, repeated ? item : NULL, plan, form};
    begin_once(unit, item);
    write_counters(unit, &block);
    write_terms(unit, &block);
    write_block_record(unit, &block);
    end_once(unit);
    return item->symbol;
}

void prof_unit_import(struct prof_unit *unit, const char *name)
{
    unit->api_bits |= prof_stub_api_bit(name);
}

static const char *site_bytes(enum prof_site_kind kind)
{
    if (kind == PROF_SITE_RETURN)
        return prof_target.return_padding;
    return kind <= PROF_SITE_RESUME ? prof_target.dormant_probe : "";
}

const char *prof_unit_site(struct prof_unit *unit, enum prof_site_kind kind, size_t function,
                           const char *unique, const char *section_symbol)
{
    char *label = prof_format(".Lprof_site%s", unique);
    free(unit->site);
    unit->site = prof_format("%s:\n%s.pushsection " PROF_SITES_SECTION ",\"ao?\",@progbits,%s\n"
                             ".balign 4\n.long %s%s-.,%s-.,%d\n.popsection",
                             label, site_bytes(kind), section_symbol ? section_symbol : label,
                             label, kind == PROF_SITE_RETURN ? "-1" : "",
                             unit->functions[function]->symbol, (int)kind);
    free(label);
    return unit->site;
}

const char *prof_unit_finish(struct prof_unit *unit)
{
    prof_stub_write(unit->out, unit->runtime_path, unit->api_bits);
    bool failed = fflush(unit->out) != 0 || ferror(unit->out);
    return prof_require(failed ? NULL : unit->assembly);
}
