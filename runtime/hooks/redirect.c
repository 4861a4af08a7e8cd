/* A function is redirected in two steps. The first module that defines it has its symbol's value
 * changed, which serves lazy binding, dlsym and every module loaded later. Then the references that
 * are already bound are changed. Later definitions stay, so an interposer such as a sanitizer still
 * finds the next one. */
#include "hooks/redirect.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"
#include "hooks/dynamic.h"

#include <sys/mman.h>

enum { FILTER_SIZE = 1024 };

/* A read-only part of a module that is writable for the moment. */
struct window {
    uintptr_t start, end;
    int protection;
};

static int protection_of(const Elf64_Phdr *header)
{
    return PROT_READ | (header->p_flags & PF_W ? PROT_WRITE : 0) |
           (header->p_flags & PF_X ? PROT_EXEC : 0);
}

static struct window find_window(const struct dl_phdr_info *module, uintptr_t address)
{
    const uintptr_t page = -(uintptr_t)PROF_PAGE_SIZE;
    struct window window = {0};
    for (size_t index = 0; index < module->dlpi_phnum; index++) {
        const Elf64_Phdr *header = &module->dlpi_phdr[index];
        uintptr_t start = module->dlpi_addr + header->p_vaddr;
        uintptr_t end = start + header->p_memsz;
        if (header->p_type == PT_GNU_RELRO && address >= (start & page) && address < (end & page))
            return (struct window){start & page, end & page, PROT_READ};
        if (header->p_type == PT_LOAD && address >= start && address < end)
            window = (struct window){start & page, end, protection_of(header)};
    }
    return window;
}

static void close_window(struct window *window)
{
    if (window->end)
        PROF_SYSTEM(mprotect, window->start, window->end - window->start, window->protection);
    window->end = 0;
}

static bool store(struct window *window, const struct dl_phdr_info *module, uint64_t *word,
                  uint64_t value)
{
    uintptr_t address = (uintptr_t)word;
    if (address < window->start || address >= window->end) {
        struct window next = find_window(module, address);
        if (!(next.protection & PROT_WRITE)) {
            close_window(window);
            if (!next.end || PROF_SYSTEM(mprotect, next.start, next.end - next.start,
                                         next.protection | PROT_WRITE) < 0)
                return false;
            *window = next;
        }
    }
    *(volatile uint64_t *)word = value;
    return true;
}

static Elf64_Sym *find_default_version(const struct prof_dynamic *dynamic, const char *name)
{
    Elf64_Sym *symbol = prof_dynamic_find(dynamic, name, NULL);
    while (symbol && !prof_dynamic_is_default_version(dynamic, symbol))
        symbol = prof_dynamic_find(dynamic, name, symbol);
    return symbol;
}

static void redirect_definition(const struct prof_dynamic *dynamic, struct window *window,
                                struct prof_hook *hook)
{
    const struct dl_phdr_info *module = dynamic->module;
    Elf64_Sym *symbol = find_default_version(dynamic, hook->name);
    if (!symbol)
        return;
    uint64_t value = symbol->st_value;
    hook->original = (prof_code)(module->dlpi_addr + value);
    hook->complete = module->dlpi_name[0] != '\0';
    for (symbol = NULL; (symbol = prof_dynamic_find(dynamic, hook->name, symbol));)
        if (symbol->st_value == value && !store(window, module, &symbol->st_value,
                                                (uintptr_t)hook->replacement - module->dlpi_addr))
            hook->complete = false;
}

static int redirect_definitions(struct dl_phdr_info *module, size_t size, void *hooks)
{
    (void)size;
    struct prof_dynamic dynamic;
    struct window window = {0};
    if (!prof_dynamic_read(&dynamic, module))
        return 0;
    for (struct prof_hook *const *hook = hooks; *hook; hook++)
        if (!(*hook)->original)
            redirect_definition(&dynamic, &window, *hook);
    close_window(&window);
    return 0;
}

/* The hooks, and a filter that most addresses of other functions fail. */
struct targets {
    struct prof_hook *const *hooks;
    bool filter[FILTER_SIZE];
};

static size_t filter_index(uintptr_t address)
{
    return (address >> 4) % FILTER_SIZE;
}

static void redirect_reference(const struct prof_dynamic *dynamic, struct window *window,
                               const Elf64_Rela *relocation, struct prof_hook *const *hooks)
{
    uint64_t *word = (uint64_t *)(dynamic->module->dlpi_addr + relocation->r_offset);
    const Elf64_Sym *symbol = &dynamic->symbols[ELF64_R_SYM(relocation->r_info)];
    for (; *hooks; hooks++) {
        struct prof_hook *hook = *hooks;
        if (hook->original && *word == (uintptr_t)hook->original &&
            prof_equal(dynamic->strings + symbol->st_name, hook->name) &&
            !store(window, dynamic->module, word, (uintptr_t)hook->replacement))
            hook->complete = false;
    }
}

static void redirect_list(const struct prof_dynamic *dynamic, struct prof_relocations list,
                          const struct targets *targets)
{
    struct window window = {0};
    for (const Elf64_Rela *relocation = list.start; relocation < list.end; relocation++) {
        uintptr_t word = dynamic->module->dlpi_addr + relocation->r_offset;
        if (prof_relocation_is_address(ELF64_R_TYPE(relocation->r_info)) &&
            word % sizeof(uint64_t) == 0 && targets->filter[filter_index(*(uint64_t *)word)])
            redirect_reference(dynamic, &window, relocation, targets->hooks);
    }
    close_window(&window);
}

static int redirect_references(struct dl_phdr_info *module, size_t size, void *targets)
{
    (void)size;
    struct prof_dynamic dynamic;
    if (!prof_dynamic_read(&dynamic, module))
        return 0;
    redirect_list(&dynamic, dynamic.data, targets);
    redirect_list(&dynamic, dynamic.calls, targets);
    return 0;
}

void prof_redirect(struct prof_hook *const *hooks)
{
    dl_iterate_phdr(redirect_definitions, (void *)hooks);
    struct targets targets;
    prof_zero(&targets, sizeof targets);
    for (targets.hooks = hooks; *hooks; hooks++)
        targets.filter[filter_index((uintptr_t)(*hooks)->original)] = true;
    dl_iterate_phdr(redirect_references, &targets);
}

struct further {
    struct prof_hook *const *hooks;
    struct prof_spare_hook *spares, *spares_end;
    bool has_enough;
};

/* Returns null if the definition is a hook already, or none is left. */
static struct prof_spare_hook *choose_spare(struct further *further, size_t model,
                                            prof_code definition)
{
    struct prof_spare_hook *unused = NULL;
    if (definition == further->hooks[model]->replacement)
        return NULL;
    for (struct prof_spare_hook *spare = further->spares; spare < further->spares_end; spare++) {
        if (definition == spare->hook.replacement) {
            spare->is_needed = true;
            return NULL;
        }
        if (!spare->hook.original)
            unused = spare;
    }
    further->has_enough &= unused != NULL;
    return unused;
}

static int redirect_further(struct dl_phdr_info *module, size_t size, void *further_pointer)
{
    (void)size;
    struct further *further = further_pointer;
    struct prof_dynamic dynamic;
    if (!prof_dynamic_read(&dynamic, module) ||
        !find_default_version(&dynamic, further->hooks[0]->name))
        return 0;
    for (size_t model = 0; further->hooks[model]; model++) {
        const char *name = further->hooks[model]->name;
        const Elf64_Sym *symbol = find_default_version(&dynamic, name);
        struct prof_spare_hook *spare =
            symbol ? choose_spare(further, model, (prof_code)(module->dlpi_addr + symbol->st_value))
                   : NULL;
        if (!spare)
            continue;
        *spare = (struct prof_spare_hook){
            {spare->hook.replacement, .name = name}, model, .is_needed = true};
        struct window window = {0};
        redirect_definition(&dynamic, &window, &spare->hook);
        close_window(&window);
        prof_redirect((struct prof_hook *const[]){&spare->hook, NULL});
    }
    return 0;
}

bool prof_hooks_install_further(struct prof_hook *const *hooks, struct prof_spare_hook *spares,
                                size_t count)
{
    struct further further = {hooks, spares, spares + count, true};
    for (size_t index = 0; index < count; index++)
        spares[index].is_needed = false;
    if (!prof_hooks_are_wraps())
        dl_iterate_phdr(redirect_further, &further);
    for (size_t index = 0; index < count; index++)
        if (!spares[index].is_needed)
            spares[index].hook.original = NULL;
    return further.has_enough;
}

struct search {
    const char *name;
    prof_code found;
};

static int search_module(struct dl_phdr_info *module, size_t size, void *search_pointer)
{
    (void)size;
    struct search *search = search_pointer;
    struct prof_dynamic dynamic;
    const Elf64_Sym *symbol =
        prof_dynamic_read(&dynamic, module) ? find_default_version(&dynamic, search->name) : NULL;
    if (symbol)
        search->found = (prof_code)(module->dlpi_addr + symbol->st_value);
    return symbol != NULL;
}

prof_code prof_find_function(const char *name)
{
    struct search search = {.name = name};
    dl_iterate_phdr(search_module, &search);
    return search.found;
}
