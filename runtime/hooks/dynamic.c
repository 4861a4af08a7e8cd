#include "hooks/dynamic.h"

#include "base/text.h"

enum { HIDDEN_VERSION = 0x8000 };

static const Elf64_Phdr *find_header(const struct dl_phdr_info *module)
{
    for (size_t index = 0; index < module->dlpi_phnum; index++)
        if (module->dlpi_phdr[index].p_type == PT_DYNAMIC)
            return &module->dlpi_phdr[index];
    return NULL;
}

static void *locate(uintptr_t bias, uintptr_t address)
{
    return address ? (void *)(bias + address) : NULL;
}

static struct prof_relocations list_relocations(const Elf64_Rela *start, size_t size,
                                                size_t skipped)
{
    if (!start)
        return (struct prof_relocations){0};
    return (struct prof_relocations){start + skipped, start + size / sizeof *start};
}

bool prof_dynamic_read(struct prof_dynamic *dynamic, const struct dl_phdr_info *module)
{
    const Elf64_Phdr *header = find_header(module);
    if (!header)
        return false;
    /* glibc has added the bias to the entries in place, unless the section is read-only. */
    uintptr_t bias = header->p_flags & PF_W ? 0 : module->dlpi_addr;
    uint64_t values[DT_JMPREL + 1];
    size_t relative_count = 0;
    prof_zero(values, sizeof values);
    prof_zero(dynamic, sizeof *dynamic);
    for (const Elf64_Dyn *entry = (const Elf64_Dyn *)(module->dlpi_addr + header->p_vaddr);
         entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag > 0 && entry->d_tag <= DT_JMPREL)
            values[entry->d_tag] = entry->d_un.d_val;
        else if (entry->d_tag == DT_GNU_HASH)
            dynamic->gnu_hash = locate(bias, entry->d_un.d_ptr);
        else if (entry->d_tag == DT_VERSYM)
            dynamic->versions = locate(bias, entry->d_un.d_ptr);
        else if (entry->d_tag == DT_RELACOUNT)
            relative_count = entry->d_un.d_val;
    }
    dynamic->module = module;
    dynamic->symbols = locate(bias, values[DT_SYMTAB]);
    dynamic->strings = locate(bias, values[DT_STRTAB]);
    dynamic->old_hash = locate(bias, values[DT_HASH]);
    dynamic->data =
        list_relocations(locate(bias, values[DT_RELA]), values[DT_RELASZ], relative_count);
    dynamic->calls = list_relocations(locate(bias, values[DT_JMPREL]), values[DT_PLTRELSZ], 0);
    return dynamic->symbols && dynamic->strings;
}

static bool defines(const struct prof_dynamic *dynamic, size_t index, const char *name)
{
    const Elf64_Sym *symbol = &dynamic->symbols[index];
    return symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
           prof_equal(dynamic->strings + symbol->st_name, name);
}

static Elf64_Sym *find_by_gnu_hash(const struct prof_dynamic *dynamic, const char *name,
                                   size_t first)
{
    const uint32_t *table = dynamic->gnu_hash;
    uint32_t bucket_count = table[0];
    uint32_t first_hashed = table[1];
    const uint32_t *buckets = table + 4 + 2 * (size_t)table[2];
    const uint32_t *hashes = buckets + bucket_count;
    uint32_t hash = 5381;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 33 + (unsigned char)*letter;
    for (size_t index = bucket_count ? buckets[hash % bucket_count] : 0; index; index++) {
        uint32_t entry = hashes[index - first_hashed];
        if (index >= first && (entry | 1) == (hash | 1) && defines(dynamic, index, name))
            return &dynamic->symbols[index];
        if (entry & 1)
            break;
    }
    return NULL;
}

Elf64_Sym *prof_dynamic_find(const struct prof_dynamic *dynamic, const char *name,
                             const Elf64_Sym *after)
{
    size_t first = after ? (size_t)(after - dynamic->symbols) + 1 : 0;
    if (dynamic->gnu_hash)
        return find_by_gnu_hash(dynamic, name, first);
    size_t count = dynamic->old_hash ? dynamic->old_hash[1] : 0;
    for (size_t index = first; index < count; index++)
        if (defines(dynamic, index, name))
            return &dynamic->symbols[index];
    return NULL;
}

bool prof_dynamic_is_default_version(const struct prof_dynamic *dynamic, const Elf64_Sym *symbol)
{
    return !dynamic->versions || !(dynamic->versions[symbol - dynamic->symbols] & HIDDEN_VERSION);
}
