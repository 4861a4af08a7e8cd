/* Reads the tables of abi/tables.h, and ties each routine to the source function that it is. */
#include "symbols/binary.h"

#include "abi/tables.h"
#include "base/demangle.h"
#include "base/text.h"

#include <string.h>

enum { NAME_SIZE_LIMIT = 1 << 20, NAMESAKE_LIMIT = 4096 };

/* How well a site shows whose code a routine is; among equals, the first in the code wins. */
enum evidence { EVIDENCE_NONE, EVIDENCE_SITE, EVIDENCE_SITE_AND_NAME };

struct claim {
    enum evidence evidence;
    uint64_t address;
};

static uint64_t next_word(struct section *table)
{
    table->address += sizeof(uint32_t);
    return cursor_fixed(&table->bytes, sizeof(uint32_t));
}

static uint64_t next_reference(struct section *table)
{
    uint64_t here = table->address;
    int32_t distance = (int32_t)next_word(table);
    return distance ? here + (uint64_t)distance : 0;
}

static const char *next_string(struct binary *binary, struct section *table)
{
    uint64_t address = next_reference(table);
    struct cursor text = address ? elf_file_bytes_at(&binary->file, address) : (struct cursor){0};
    return pool_add_bytes(&binary->strings, text.next,
                          text.left < NAME_SIZE_LIMIT ? text.left : NAME_SIZE_LIMIT);
}

static const char *unqualified(struct binary *binary, const char *qualified)
{
    const char *last = qualified;
    for (const char *next; (next = strstr(last, "::"));)
        last = next + 2;
    return pool_add(&binary->strings, last);
}

static void index_record(struct binary *binary, struct map *originals, uint32_t number)
{
    struct record *record = binary_record(binary, number);
    bool is_mark = record->flags & PROF_FUNCTION_MARK;
    uintptr_t file = is_mark || record->flags & PROF_FUNCTION_STATIC ? (uintptr_t)record->file : 0;
    uint32_t *original = map_at(originals, (uintptr_t)record->name, file << 1 | is_mark);
    if (!*original)
        *original = number;
    record->original = *original;
    if (is_mark || record->original != number)
        return;
    uint32_t *first = map_at(&binary->records_by_name, (uintptr_t)record->name, 0);
    record->next_of_name = *first;
    *first = number;
    first = map_at(&binary->records_by_short_name, (uintptr_t)record->short_name, 0);
    record->next_of_short_name = *first;
    *first = number;
}

static void read_records(struct binary *binary, struct section table)
{
    struct map originals = {0};
    while (table.bytes.left >= sizeof(struct prof_function)) {
        struct record *record = LIST_APPEND(&binary->records);
        record->name = next_string(binary, &table);
        record->short_name = unqualified(binary, next_string(binary, &table));
        record->file = next_string(binary, &table);
        next_reference(&table);
        record->line = (uint32_t)next_word(&table);
        record->flags = (uint32_t)next_word(&table);
        index_record(binary, &originals, (uint32_t)binary->records.count);
    }
    map_free(&originals);
}

static const char unique_suffix[] = ".__uniq.";

const char *binary_name_before_hashing(struct binary *binary, const char *symbol)
{
    const char *suffix = strstr(symbol, unique_suffix);
    if (!suffix)
        return NULL;
    const char *mangled = pool_add_bytes(&binary->strings, symbol, (size_t)(suffix - symbol));
    if (map_get(&binary->records_by_name, (uintptr_t)mangled, 0))
        return mangled;
    const char *in_c = pool_take(&binary->strings, demangle_without_parameters(mangled));
    return map_get(&binary->records_by_name, (uintptr_t)in_c, 0) ? in_c : mangled;
}

static void restore_hashed_names(struct binary *binary)
{
    for (size_t i = 0; i < binary->symbols.count; i++) {
        struct symbol *symbol = &binary->symbols.items[i];
        const char *stem = binary_name_before_hashing(binary, symbol->name);
        if (!stem)
            continue;
        const char *hash = strstr(symbol->name, unique_suffix) + strlen(unique_suffix);
        symbol->stem = stem;
        symbol->name =
            pool_take(&binary->strings, format_text("%s%s", stem, hash + strcspn(hash, ".")));
    }
}

/* Which of the routine's symbols has this stem, counting from 1; or 0. */
static uint32_t find_stem(const struct binary *binary, const struct routine *routine,
                          const char *stem)
{
    for (uint32_t i = 0; i < routine->symbol_count && i < NAMESAKE_LIMIT; i++) {
        const struct symbol *symbol = binary_symbol(binary, routine) + i;
        if (symbol->stem == stem || symbol->name == stem)
            return i + 1;
    }
    return 0;
}

static enum evidence weigh_site(const struct binary *binary, const struct routine *routine,
                                const struct record *record, uint64_t kind)
{
    if (find_stem(binary, routine, record->name))
        return EVIDENCE_SITE_AND_NAME;
    /* Under LTO, an uninstrumented function holds the anchors of what it inlined. */
    const struct symbol *symbol = binary_symbol(binary, routine);
    if (kind == PROF_SITE_LLVM_BODY && symbol && !demangle_alike(symbol->stem, record->name))
        return EVIDENCE_NONE;
    return EVIDENCE_SITE;
}

static void note_mark(struct binary *binary, uint32_t routine, uint32_t record, uint64_t address)
{
    *map_at(&binary->marks, routine, record) = 1;
    uint64_t *first = &binary_record(binary, record)->mark_address;
    if (!*first || address < *first)
        *first = address;
}

static void apply_site(struct binary *binary, struct claim *claims, uint64_t address,
                       uint32_t record, uint64_t kind)
{
    uint32_t number = binary_find_routine(binary, address);
    if (!number)
        return;
    bool is_mark = binary_record(binary, record)->flags & PROF_FUNCTION_MARK;
    if (is_mark && kind == PROF_SITE_MARK)
        note_mark(binary, number, record, address);
    if (is_mark ||
        (kind != PROF_SITE_ENTRY && kind != PROF_SITE_BODY && kind != PROF_SITE_LLVM_BODY))
        return;
    struct routine *routine = binary_routine(binary, number);
    struct claim *best = &claims[number - 1];
    struct claim claim = {weigh_site(binary, routine, binary_record(binary, record), kind),
                          address};
    if (claim.evidence == EVIDENCE_NONE)
        return;
    routine->instrumented = true;
    routine->probed |= kind != PROF_SITE_BODY;
    if (claim.evidence > best->evidence ||
        (claim.evidence == best->evidence && address < best->address)) {
        *best = claim;
        routine->record = record;
    }
}

static void read_sites(struct binary *binary, uint64_t records_address)
{
    struct claim *claims = allocate(binary->routines.count, sizeof *claims);
    for (Elf_Scn *sites = NULL;
         (sites = elf_file_find(&binary->file, PROF_SITES_SECTION, sites));) {
        struct section table = elf_section_contents(sites);
        while (table.bytes.left >= sizeof(struct prof_site)) {
            uint64_t address = next_reference(&table);
            uint64_t offset = next_reference(&table) - records_address;
            uint64_t kind = next_word(&table);
            uint64_t index = offset / sizeof(struct prof_function);
            if (offset % sizeof(struct prof_function) == 0 && index < binary->records.count)
                apply_site(binary, claims, address, binary->records.items[index].original, kind);
        }
    }
    free(claims);
}

/* A symbol's file is that of its object, which for a header's function is not the record's. */
static uint32_t record_named(const struct binary *binary, const struct symbol *symbol)
{
    bool is_part = symbol->name != symbol->stem;
    uint32_t number = map_get(&binary->records_by_name, (uintptr_t)symbol->stem, 0);
    bool is_unique = number && !binary_record(binary, number)->next_of_name;
    for (int tried = 0; number && tried < NAMESAKE_LIMIT; tried++) {
        const struct record *record = binary_record(binary, number);
        bool is_static = record->flags & PROF_FUNCTION_STATIC;
        bool same_file = strcmp(base_name(record->file), base_name(symbol->file)) == 0;
        if (is_part && is_unique)
            return number;
        if (symbol->is_static ? same_file && (is_part || !record->routine) : !is_static)
            return number;
        number = record->next_of_name;
    }
    return 0;
}

/* The routine with the record's own name is the main one; failing that, the first that is whole. */
static int rank_as_main(const struct binary *binary, const struct routine *routine)
{
    const struct symbol *symbol = binary_symbol(binary, routine);
    if (!symbol)
        return routine->probed;
    if (symbol->name == binary_record(binary, routine->record)->name)
        return 3;
    return strstr(symbol->name, ".cold") ? 0 : 2;
}

static void choose_main_routines(struct binary *binary)
{
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        const struct routine *routine = binary_routine(binary, number);
        if (!routine->record)
            continue;
        uint32_t *best = &binary_record(binary, routine->record)->routine;
        if (!*best ||
            rank_as_main(binary, routine) > rank_as_main(binary, binary_routine(binary, *best)))
            *best = number;
    }
}

void read_source_tables(struct binary *binary)
{
    struct section table =
        elf_section_contents(elf_file_find(&binary->file, PROF_FUNCTIONS_SECTION, NULL));
    read_records(binary, table);
    if (!binary->records.count)
        return;
    restore_hashed_names(binary);
    read_sites(binary, table.address);
    choose_main_routines(binary);
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        struct routine *routine = binary_routine(binary, number);
        for (uint32_t i = 0; i < routine->symbol_count && !routine->record; i++)
            routine->record = record_named(binary, binary_symbol(binary, routine) + i);
    }
    choose_main_routines(binary);
}
