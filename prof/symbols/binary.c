#include "symbols/binary.h"

#include "base/text.h"

#include "abi/tables.h"
#include "base/search.h"

#include <string.h>

uint32_t binary_find_routine(const struct binary *binary, uint64_t address)
{
    size_t low = count_up_to(binary->routines.items, binary->routines.count, sizeof(struct routine),
                             address);
    return low && address < binary->routines.items[low - 1].end ? (uint32_t)low : 0;
}

bool binary_plt_holds(const struct binary *binary, uint64_t address)
{
    for (size_t i = 0; i < binary->plt.count; i++)
        if (address - binary->plt.items[i].address < binary->plt.items[i].bytes.left)
            return true;
    return false;
}

static void find_plt(struct binary *binary)
{
    static const char *const names[] = {".plt", ".plt.sec", ".plt.got", ".iplt"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        *LIST_APPEND(&binary->plt) =
            elf_section_contents(elf_file_find(&binary->file, names[i], NULL));
}

bool binary_is_static(const struct binary *binary, const struct routine *routine)
{
    if (routine->record)
        return binary_record(binary, routine->record)->flags & PROF_FUNCTION_STATIC;
    const struct symbol *symbol = binary_symbol(binary, routine);
    return symbol && symbol->is_static;
}

static void enter_whole_routine(struct binary *binary, struct map *wholes, uint32_t number)
{
    struct routine *routine = binary_routine(binary, number);
    const struct symbol *symbol = binary_symbol(binary, routine);
    uint32_t *last = map_at(wholes, (uintptr_t)symbol->stem, (uintptr_t)symbol->file);
    if (*last)
        routine->twin = binary_routine(binary, *last)->twin + 1;
    *last = routine->whole = number;
    uint32_t *first = map_at(&binary->routines_by_name, (uintptr_t)symbol->stem, 0);
    routine->next_of_name = *first;
    *first = number;
}

/* Joins parts and clones, such as f.cold and f.isra.0, to their function. */
static void join_parts(struct binary *binary)
{
    struct map wholes = {0};
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        struct routine *routine = binary_routine(binary, number);
        const struct symbol *symbol = binary_symbol(binary, routine);
        if (routine->record)
            routine->whole = binary_record(binary, routine->record)->routine;
        else if (!symbol)
            routine->whole = number;
        else if (symbol->name == symbol->stem || strstr(symbol->name, ".lto_priv.") ||
                 strstr(symbol->name, ".llvm."))
            enter_whole_routine(binary, &wholes, number);
    }
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        struct routine *routine = binary_routine(binary, number);
        const struct symbol *symbol = binary_symbol(binary, routine);
        if (!routine->whole)
            routine->whole = map_get(&wholes, (uintptr_t)symbol->stem, (uintptr_t)symbol->file);
        if (!routine->whole)
            routine->whole = map_get(&wholes, (uintptr_t)symbol->stem, (uintptr_t)binary->empty);
        if (!routine->whole)
            enter_whole_routine(binary, &wholes, number);
        routine->probed |= binary_routine(binary, routine->whole)->probed;
    }
    map_free(&wholes);
}

static bool has_runtime_name(const struct symbol *symbol)
{
    /* The runtime's first object in a program has no global function. */
    if (strcmp(symbol->name, "start_program") == 0)
        return strcmp(symbol->file, "start_program.c") == 0;
    if (starts_with(symbol->name, "prof_"))
        return !symbol->is_exported || strcmp(symbol->name, "prof_snapshot") == 0 ||
               strcmp(symbol->name, "prof_allocated") == 0 ||
               strcmp(symbol->name, "prof_freed") == 0;
    return starts_with(symbol->name, "__prof_") || starts_with(symbol->name, "proftrace_");
}

/* A program may have functions of these names too. */
static bool may_be_runtime(const struct symbol *symbol)
{
    return symbol->is_static || starts_with(symbol->name, "__wrap_") ||
           starts_with(symbol->name, "prof_") || strcmp(symbol->name, "monitor") == 0 ||
           strcmp(symbol->name, "moncontrol") == 0;
}

/* The runtime's statics have ordinary names; they are known by lying among its globals. A name with
 * leading underscores starts no such stretch: it may be the module's stub, amid the user's code. */
static void find_runtime(struct binary *binary)
{
    struct routine *routines = binary->routines.items;
    size_t first_doubtful = SIZE_MAX;
    for (size_t i = 0; i < binary->routines.count; i++) {
        const struct symbol *symbol =
            routines[i].record ? NULL : binary_symbol(binary, &routines[i]);
        if (symbol && has_runtime_name(symbol)) {
            for (size_t inside = first_doubtful; inside < i; inside++)
                routines[inside].in_runtime = true;
            routines[i].in_runtime = true;
            if (first_doubtful != SIZE_MAX || *symbol->name != '_')
                first_doubtful = i + 1;
        } else if (!symbol || !may_be_runtime(symbol)) {
            first_doubtful = SIZE_MAX;
        }
    }
}

static void find_globals_before(struct binary *binary)
{
    uint32_t global = 0;
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        struct routine *routine = binary_routine(binary, number);
        const struct symbol *symbol = binary_symbol(binary, routine);
        routine->global_before = global;
        if (routine->in_runtime || (symbol && strstr(symbol->name, ".cold")))
            continue;
        if (!binary_is_static(binary, binary_routine(binary, routine->whole)))
            global = routine->whole;
    }
}

struct binary *binary_read(struct elf_file *file, const char *debug_directory)
{
    struct binary *binary = allocate(1, sizeof *binary);
    binary->empty = pool_add(&binary->strings, "");
    binary->file = *file;
    *file = (struct elf_file){0};
    bool has_everything = elf_file_find(&binary->file, ".symtab", NULL) &&
                          elf_file_find(&binary->file, ".debug_info", NULL);
    if (!has_everything)
        elf_file_open_debug(&binary->debug_file, &binary->file, debug_directory);
    read_symbol_table(binary);
    if (elf_file_find(&binary->file, PROF_SITES_SECTION, NULL))
        read_unwinding_tables(binary);
    read_source_tables(binary);
    join_parts(binary);
    find_public_names(binary);
    find_runtime(binary);
    find_globals_before(binary);
    find_plt(binary);
    return binary;
}

void binary_free(struct binary *binary)
{
    if (!binary)
        return;
    elf_file_close(&binary->file);
    elf_file_close(&binary->debug_file);
    pool_free(&binary->strings);
    free(binary->symbols.items);
    free(binary->routines.items);
    free(binary->records.items);
    free(binary->plt.items);
    free(binary->slots.items);
    map_free(&binary->slots_by_address);
    map_free(&binary->globals);
    map_free(&binary->records_by_name);
    map_free(&binary->records_by_short_name);
    map_free(&binary->routines_by_name);
    map_free(&binary->marks);
    free(binary);
}
