/* Makes routines of the function symbols. */
#include "symbols/binary.h"
#include "symbols/variants.h"

#include <string.h>

/* The end of the section, if it holds code; else 0. */
static uint64_t code_end(Elf *elf, size_t section_index)
{
    GElf_Shdr header;
    Elf_Scn *section = elf_getscn(elf, section_index);
    if (!section || !gelf_getshdr(section, &header) || !(header.sh_flags & SHF_EXECINSTR))
        return 0;
    return header.sh_addr + header.sh_size;
}

static bool names_code(const GElf_Sym *entry)
{
    int type = GELF_ST_TYPE(entry->st_info);
    bool is_label = type == STT_NOTYPE && GELF_ST_BIND(entry->st_info) != STB_LOCAL;
    return type == STT_FUNC || type == STT_GNU_IFUNC || is_label;
}

/* `file` is NULL after a file symbol without a name, where GNU ld puts the globals that it hid. */
static void add_symbol(struct binary *binary, Elf *elf, const GElf_Sym *entry, const char *name,
                       const char *file)
{
    uint64_t limit = code_end(elf, entry->st_shndx);
    if (entry->st_value >= limit || !*name || (binary->stripped && !entry->st_size))
        return;
    bool has_size = entry->st_size && entry->st_size <= limit - entry->st_value;
    bool is_static = GELF_ST_BIND(entry->st_info) == STB_LOCAL &&
                     GELF_ST_VISIBILITY(entry->st_other) == STV_DEFAULT && file;
    /* ThinLTO turns a static into a hidden global with this suffix. */
    is_static |= strstr(name, ".llvm.") != NULL;
    size_t stem_size = 1 + strcspn(name + 1, ".@");
    const char *stem = pool_add_bytes(&binary->strings, name, stem_size);
    *LIST_APPEND(&binary->symbols) = (struct symbol){
        .address = entry->st_value,
        .end = has_size ? entry->st_value + entry->st_size : limit,
        .name = name[stem_size] == '.'
                    ? pool_add_bytes(&binary->strings, name, 1 + strcspn(name + 1, "@"))
                    : stem,
        .stem = variant_base_name(&binary->strings, stem),
        .file = is_static && file ? file : binary->empty,
        .is_static = is_static,
        .is_exported = GELF_ST_BIND(entry->st_info) != STB_LOCAL &&
                       GELF_ST_VISIBILITY(entry->st_other) == STV_DEFAULT,
        .is_superseded = strchr(name, '@') && !strstr(name, "@@"),
        .is_resolver = GELF_ST_TYPE(entry->st_info) == STT_GNU_IFUNC,
        .is_weak = GELF_ST_BIND(entry->st_info) == STB_WEAK,
        .has_size = has_size,
    };
}

static void add_symbols(struct binary *binary, Elf *elf, Elf_Scn *section)
{
    GElf_Shdr header;
    Elf_Data *data = elf_getdata(section, NULL);
    if (!data || !gelf_getshdr(section, &header))
        return;
    const char *file = binary->empty;
    GElf_Sym entry;
    for (int i = 0; i < INT32_MAX && gelf_getsym(data, i, &entry); i++) {
        const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
        if (name && GELF_ST_TYPE(entry.st_info) == STT_FILE)
            file = *name ? pool_add(&binary->strings, name) : NULL;
        else if (name && names_code(&entry))
            add_symbol(binary, elf, &entry, name, file);
    }
}

/* glibc calls its own functions by aliases with this prefix. */
static size_t obscurity(const char *name)
{
    return strncmp(name, "__GI_", strlen("__GI_")) == 0 ? SIZE_MAX : strspn(name, "_");
}

/* By address, then the name that a user would know first. */
static int compare_symbols(const void *left_item, const void *right_item)
{
    const struct symbol *left = left_item;
    const struct symbol *right = right_item;
    if (left->address != right->address)
        return COMPARE(left->address, right->address);
    if (left->has_size != right->has_size)
        return COMPARE(right->has_size, left->has_size);
    if (left->is_static != right->is_static)
        return COMPARE(left->is_static, right->is_static);
    int underscores = COMPARE(obscurity(left->name), obscurity(right->name));
    if (underscores)
        return underscores;
    if (left->is_weak != right->is_weak)
        return COMPARE(left->is_weak, right->is_weak);
    int length = COMPARE(strlen(left->name), strlen(right->name));
    return length ? length : strcmp(left->name, right->name);
}

static void make_routines(struct binary *binary)
{
    struct routine *last = NULL;
    for (uint32_t i = 0; i < binary->symbols.count; i++) {
        const struct symbol *symbol = &binary->symbols.items[i];
        if (last && last->start == symbol->address) {
            last->symbol_count++;
            last->is_resolver |= symbol->is_resolver;
            continue;
        }
        if (last && symbol->address < last->end) {
            if (!symbol->has_size && binary_symbol(binary, last)->has_size)
                continue;
            last->end = symbol->address;
        }
        last = LIST_APPEND(&binary->routines);
        *last = (struct routine){.start = symbol->address,
                                 .end = symbol->end,
                                 .first_symbol = i,
                                 .symbol_count = 1,
                                 .is_resolver = symbol->is_resolver};
    }
}

void read_symbol_table(struct binary *binary)
{
    const struct elf_file *file = binary->debug_file.elf ? &binary->debug_file : &binary->file;
    Elf_Scn *section = elf_file_find(file, ".symtab", NULL);
    binary->stripped = !section;
    if (!section)
        section = elf_file_find(file, ".dynsym", NULL);
    if (section)
        add_symbols(binary, file->elf, section);
    LIST_SORT(&binary->symbols, compare_symbols);
    make_routines(binary);
}
