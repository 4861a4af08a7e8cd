/* What a binary takes from other modules, and what it offers them. Few profiles need either, so
 * each is indexed when first asked for. */
#include "symbols/binary.h"

static const char *imported_name(struct binary *binary, size_t table_index, size_t index)
{
    Elf *elf = binary->file.elf;
    Elf_Scn *table = elf_getscn(elf, table_index);
    GElf_Shdr header;
    GElf_Sym entry;
    if (!gelf_getshdr(table, &header) || !gelf_getsym(elf_getdata(table, NULL), (int)index, &entry))
        return NULL;
    const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
    return name ? pool_add(&binary->strings, name) : NULL;
}

static void read_relocations(struct binary *binary, Elf_Scn *section)
{
    GElf_Shdr header;
    Elf_Data *data = elf_getdata(section, NULL);
    if (!data || !gelf_getshdr(section, &header))
        return;
    GElf_Rela entry;
    for (int i = 0; i < INT32_MAX && gelf_getrela(data, i, &entry); i++) {
        uint64_t type = GELF_R_TYPE(entry.r_info);
        struct slot slot = {0};
        if (type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT)
            slot.symbol = imported_name(binary, header.sh_link, GELF_R_SYM(entry.r_info));
        else if (type == R_X86_64_IRELATIVE)
            slot.resolver = (uint64_t)entry.r_addend;
        else
            continue;
        *LIST_APPEND(&binary->slots) = slot;
        *map_at(&binary->slots_by_address, entry.r_offset, 0) = (uint32_t)binary->slots.count;
    }
}

const struct slot *binary_find_slot(struct binary *binary, uint64_t address)
{
    if (!binary->has_slots) {
        binary->has_slots = true;
        read_relocations(binary, elf_file_find(&binary->file, ".rela.plt", NULL));
        read_relocations(binary, elf_file_find(&binary->file, ".rela.dyn", NULL));
    }
    uint32_t slot = map_get(&binary->slots_by_address, address, 0);
    return slot ? &binary->slots.items[slot - 1] : NULL;
}

static void index_globals(struct binary *binary)
{
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        const struct routine *routine = binary_routine(binary, number);
        for (uint32_t i = 0; i < routine->symbol_count; i++) {
            const struct symbol *symbol = binary_symbol(binary, routine) + i;
            if (symbol->is_static || symbol->is_superseded)
                continue;
            *map_at(&binary->globals, (uintptr_t)symbol->name, symbol->is_exported) = number;
            *map_at(&binary->globals, (uintptr_t)symbol->name, false) = number;
        }
    }
}

static uint32_t find_global(struct binary *binary, const char *name, bool must_be_exported)
{
    if (!binary->has_globals) {
        binary->has_globals = true;
        index_globals(binary);
    }
    return map_get(&binary->globals, (uintptr_t)pool_add(&binary->strings, name), must_be_exported);
}

uint32_t binary_find_export(struct binary *binary, const char *name)
{
    return find_global(binary, name, true);
}

uint32_t binary_find_global(struct binary *binary, const char *name)
{
    return find_global(binary, name, false);
}
