#include "common/items.h"

#include "common/memory.h"
#include "common/text.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

/* The finaliser of SplitMix64, which spreads every bit over the whole word. */
uint64_t prof_hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) + UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

uint64_t prof_hash_string(uint64_t hash, const char *string)
{
    do
        hash = prof_hash_number(hash, (unsigned char)*string);
    while (*string++);
    return hash;
}

static int compare_items(const void *first, const void *second)
{
    uint64_t a = ((const struct prof_item *)first)->hash;
    uint64_t b = ((const struct prof_item *)second)->hash;
    return (a > b) - (a < b);
}

bool prof_item_add(struct prof_unit *unit, const char *prefix, uint64_t hash,
                   struct prof_item **item)
{
    struct prof_item *added = prof_allocate(1, sizeof *added);
    added->hash = prof_hash_string(hash, prefix);
    *item = *(struct prof_item **)prof_require(tsearch(added, &unit->items, compare_items));
    if (*item != added) {
        free(added);
        return false;
    }
    snprintf(added->symbol, sizeof added->symbol, "%s%016" PRIx64, prefix, added->hash);
    return true;
}

void prof_item_begin(struct prof_unit *unit, const struct prof_item *item)
{
    if (unit->merged)
        fprintf(unit->out, ".ifndef .Lonce%s\n.set .Lonce%s,1\n", item->symbol, item->symbol);
}

void prof_item_end(struct prof_unit *unit)
{
    if (unit->merged)
        fputs(".endif\n", unit->out);
}

void prof_push_section(struct prof_unit *unit, const char *name, const char *flags,
                       const char *type, const struct prof_item *group)
{
    if (group)
        fprintf(unit->out, ".pushsection %s,\"%sG\",@%s,%s,comdat\n", name, flags, type,
                group->symbol);
    else
        fprintf(unit->out, ".pushsection %s,\"%s\",@%s\n", name, flags, type);
}

void prof_item_define(struct prof_unit *unit, const struct prof_item *item, bool visible)
{
    if (visible)
        fprintf(unit->out, ".weak %s\n.hidden %s\n", item->symbol, item->symbol);
    fprintf(unit->out, "%s:\n", item->symbol);
}

const char *prof_item_string(struct prof_unit *unit, const char *string)
{
    struct prof_item *item;
    if (!prof_item_add(unit, ".Lprof_", prof_hash_string(0, string), &item))
        return item->symbol;
    prof_item_begin(unit, item);
    char *quoted = prof_quote(string);
    fprintf(unit->out, ".pushsection prof_names,\"aMS\",@progbits,1\n%s:\n.asciz %s\n.popsection\n",
            item->symbol, quoted);
    free(quoted);
    prof_item_end(unit);
    return item->symbol;
}
