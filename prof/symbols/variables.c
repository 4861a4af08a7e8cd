#include "symbols/variables.h"

#include "symbols/image.h"

#include <string.h>

/* Few addresses are ever asked for, so nothing is kept. */
static struct variable search(struct binary *binary, Elf *elf, Elf_Scn *section, uint64_t address)
{
    GElf_Shdr header;
    Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
    if (!data || !gelf_getshdr(section, &header))
        return (struct variable){0};
    size_t file = 0;
    GElf_Sym entry;
    for (int i = 0; i < INT32_MAX && gelf_getsym(data, i, &entry); i++) {
        if (GELF_ST_TYPE(entry.st_info) == STT_FILE)
            file = entry.st_name;
        if (GELF_ST_TYPE(entry.st_info) != STT_OBJECT || address - entry.st_value >= entry.st_size)
            continue;
        const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
        if (!name || !*name)
            continue;
        bool is_static = GELF_ST_BIND(entry.st_info) == STB_LOCAL && file;
        return (struct variable){pool_add_bytes(&binary->strings, name, strcspn(name, "@")),
                                 is_static ? elf_strptr(elf, header.sh_link, file) : NULL,
                                 entry.st_value, entry.st_size};
    }
    return (struct variable){0};
}

struct variable images_find_variable(struct images *images, uint32_t module, uint64_t address)
{
    struct binary *binary = module ? images_image(images, module)->binary : NULL;
    if (!binary)
        return (struct variable){0};
    const struct elf_file *file = binary->debug_file.elf ? &binary->debug_file : &binary->file;
    return search(binary, file->elf,
                  elf_file_find(file, binary->stripped ? ".dynsym" : ".symtab", NULL), address);
}
