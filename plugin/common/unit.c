#include "common/unit.h"

#include "common/items.h"
#include "common/memory.h"
#include "common/snippets.h"
#include "common/text.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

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
    prof_counts_free(&unit->counts);
    free(unit->assembly);
    free(unit->site);
    free(unit);
}

static const char *file_of(const struct prof_source_function *function)
{
    return function->names.file ? function->names.file : "";
}

static uint64_t hash_function(const struct prof_unit *unit,
                              const struct prof_source_function *function)
{
    uint64_t hash = prof_hash_string(function->flags, function->names.linkage);
    if (function->flags & (PROF_FUNCTION_STATIC | PROF_FUNCTION_MARK))
        hash = prof_hash_string(hash, file_of(function));
    if (function->owner != PROF_NO_FUNCTION)
        hash = prof_hash_number(hash, unit->functions[function->owner]->hash);
    return hash;
}

static void write_function(struct prof_unit *unit, const struct prof_item *item,
                           const struct prof_source_function *function)
{
    const struct prof_names *names = &function->names;
    const char *name = prof_item_string(unit, names->linkage);
    const char *qualified = names->qualified ? prof_item_string(unit, names->qualified) : name;
    const char *file = prof_item_string(unit, file_of(function));
    /* A reference to the field itself is the 0 that stands for none. */
    const char *owner =
        function->owner == PROF_NO_FUNCTION ? "." : unit->functions[function->owner]->symbol;
    uint32_t flags = function->flags | (function->repeated ? PROF_FUNCTION_REPEATED : 0);

    prof_item_begin(unit, item);
    prof_push_section(unit, PROF_FUNCTIONS_SECTION, "a", "progbits",
                      function->repeated ? item : NULL);
    fputs(".balign 4\n", unit->out);
    prof_item_define(unit, item, function->repeated || unit->merged);
    fprintf(unit->out, ".long %s-.,%s-.,%s-.,%s-.,%" PRIu32 ",%" PRIu32 "\n.popsection\n", name,
            qualified, file, owner, function->line, flags);
    prof_item_end(unit);
}

size_t prof_unit_function(struct prof_unit *unit, const struct prof_source_function *function)
{
    struct prof_item *item;
    if (prof_item_add(unit, "__prof_function_", hash_function(unit, function), &item)) {
        item->number = unit->function_count;
        item->repeated = function->repeated;
        PROF_APPEND(unit->functions, unit->function_count, item);
        write_function(unit, item, function);
    }
    return item->number;
}

const char *prof_unit_function_symbol(const struct prof_unit *unit, size_t function)
{
    return unit->functions[function]->symbol;
}

void prof_unit_import(struct prof_unit *unit, const char *name)
{
    unit->api_bits |= prof_stub_api_bit(name);
}

static const char *site_bytes(enum prof_site_kind kind)
{
    if (kind == PROF_SITE_RETURN)
        return prof_target.return_padding;
    return prof_site_is_probe(kind) ? prof_target.dormant_probe : "";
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
    prof_counts_write(unit);
    prof_stub_write(unit->out, unit->runtime_path, unit->api_bits);
    bool failed = fflush(unit->out) != 0 || ferror(unit->out);
    return prof_require(failed ? NULL : unit->assembly);
}
