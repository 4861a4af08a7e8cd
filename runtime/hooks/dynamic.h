/* The dynamic section of a loaded module. */
#ifndef PROF_HOOKS_DYNAMIC_H
#define PROF_HOOKS_DYNAMIC_H

#include <link.h>
#include <stdbool.h>

struct prof_relocations {
    const Elf64_Rela *start, *end;
};

struct prof_dynamic {
    const struct dl_phdr_info *module;
    Elf64_Sym *symbols;
    const char *strings;
    const Elf64_Half *versions;
    const uint32_t *gnu_hash;
    const uint32_t *old_hash;
    struct prof_relocations data; /* without the leading relative ones */
    struct prof_relocations calls;
};

/* Returns false if the module has no dynamic symbols. */
bool prof_dynamic_read(struct prof_dynamic *dynamic, const struct dl_phdr_info *module);

/* The function of this name that the module defines, in one version after another: pass null for
 * the first, and then the one before. */
Elf64_Sym *prof_dynamic_find(const struct prof_dynamic *dynamic, const char *name,
                             const Elf64_Sym *after);

bool prof_dynamic_is_default_version(const struct prof_dynamic *dynamic, const Elf64_Sym *symbol);

#endif
