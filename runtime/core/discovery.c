#include "core/discovery.h"

#include "arch/call_out.h"
#include "arch/machine.h"
#include "arch/system.h"
#include "base/local.h"
#include "base/lock.h"
#include "base/text.h"

#include <link.h>

/* Ends a list that changes while it is read. */
enum { LIBRARY_LIMIT = 1 << 16 };

unsigned prof_images_closing;

/* The result of _dl_find_object, which glibc has from 2.35 on. */
struct found_object {
    unsigned long long flags;
    const Elf64_Ehdr *start;
    void *end;
    const struct link_map *map;
    void *frame_table;
    unsigned long long reserved[7];
};

int prof_find_object(void *address, struct found_object *found) __asm__("_dl_find_object")
    __attribute__((weak));
extern struct r_debug prof_debugger_list __asm__("_r_debug") __attribute__((weak));

/* Finds the closest library below the address in the list that is kept for debuggers. */
static bool find_as_debugger(uintptr_t address, struct found_object *found)
{
    if (!&prof_debugger_list)
        return false;
    const struct link_map *map = prof_debugger_list.r_map;
    found->start = NULL;
    for (int count = 0; map && count < LIBRARY_LIMIT; count++, map = map->l_next) {
        if (prof_debugger_list.r_state != RT_CONSISTENT && !prof_is_readable((uintptr_t)map))
            return false;
        if (map->l_addr <= address && map->l_addr > (uintptr_t)found->start) {
            found->start = (const Elf64_Ehdr *)map->l_addr;
            found->map = map;
        }
    }
    return found->start && prof_is_readable((uintptr_t)found->start);
}

static bool ask_dynamic_linker(uintptr_t address, struct found_object *found)
{
    return prof_find_object ? prof_find_object((void *)address, found) == 0
                            : find_as_debugger(address, found);
}

static bool is_current(const struct prof_image *image, const struct found_object *found)
{
    return image && image->bias == found->map->l_addr &&
           prof_equal(image->loader_name, found->map->l_name);
}

static void make_known(void *address)
{
    struct found_object found;
    if (prof_images_closing || !ask_dynamic_linker((uintptr_t)address, &found))
        return;
    const Elf64_Ehdr *file = found.start;
    if (!prof_equal_bytes(file->e_ident, ELFMAG, SELFMAG) ||
        file->e_phoff + file->e_phnum * sizeof(Elf64_Phdr) > PROF_PAGE_SIZE)
        return;
    struct prof_object object = {.name = found.map->l_name,
                                 .bias = found.map->l_addr,
                                 .headers =
                                     (const Elf64_Phdr *)((const char *)file + file->e_phoff),
                                 .header_count = file->e_phnum};
    prof_object_examine(&object);
    for (struct prof_image *image = prof_images(); image; image = image->next) {
        if (prof_image_is(image, &object))
            return;
        if (image->loaded && image->start < object.end && object.start < image->end)
            prof_image_unload(image);
    }
    prof_image_load(&object);
}

struct search {
    uintptr_t address;
    const struct prof_image *image;
};

static void verify(void *context)
{
    struct search *search = context;
    struct found_object found;
    bool is_loaded = ask_dynamic_linker(search->address, &found);
    if (is_loaded && !is_current(search->image, &found) && prof_try_lock()) {
        prof_run_locked(make_known, (void *)search->address);
        prof_unlock();
        search->image = prof_image_at(search->address);
    }
    if (!is_loaded || !is_current(search->image, &found))
        search->image = NULL;
}

const struct prof_image *prof_image_find(uintptr_t address)
{
    const struct prof_image *image = prof_image_at(address);
    if (image && (image->came_with_program || image->module))
        return image;
    /* A crash handler may be writing over the dynamic linker's memory, to test it. */
    if (image && prof_local.crashing)
        return prof_is_readable(image->start) ? image : NULL;
    struct search search = {address, image};
    prof_call_out(verify, &search);
    return search.image;
}
