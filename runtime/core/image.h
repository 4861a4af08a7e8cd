/* The executable and the shared libraries, instrumented or not: a profile's modules.
 *
 * Records are never freed, and a file that is loaded again gets its old record back. Addresses are
 * reused after dlclose, so what must last is kept as an image and a function's index. */
#ifndef PROF_CORE_IMAGE_H
#define PROF_CORE_IMAGE_H

#include "abi/module.h"
#include "base/object.h"

#include <elf.h>
#include <stdatomic.h>
#include <stdbool.h>

struct prof_image {
    struct prof_image *_Atomic next; /* in order of number */
    uint32_t number;                 /* from 1, which is the program */
    uint32_t flags;                  /* enum prof_module_flag */
    const char *path;                /* absolute, but for the vDSO */
    unsigned char build_id[PROF_BUILD_ID_LIMIT];
    size_t build_id_size;
    uint64_t file_size, file_time; /* only if there is no build id */
    uint64_t load_time, unload_time;
    bool came_with_program; /* so it is never unloaded; false where that is not certain */

    /* Of the latest time that it was loaded. */
    atomic_bool loaded;
    uintptr_t bias, start, end;
    const Elf64_Phdr *headers; /* valid while loaded */
    size_t header_count;

    /* Null unless it is instrumented and loaded. module->state points back here. */
    struct prof_module *_Atomic module;
    /* The module's tables, or after dlclose a copy of them and their strings. Read them under the
     * lock unless the module is known to be loaded. */
    const struct prof_function *functions;
    size_t function_count;
    bool has_marks;
    const struct prof_call_site *call_sites;
    size_t call_site_count;

    /* Each feature's own. */
    void *probe;
    void *trace;

    const char *loader_name;
    uintptr_t table_address; /* where module->functions is or was */
    const struct prof_function *saved_functions;
    unsigned char *kept;              /* a flag for each function */
    struct prof_tally *past, *totals; /* see core/tallies.c */
    uint64_t *inherited;              /* for each block, while they are added up */
    struct prof_counter_copy *counters, *spare_counters;
    uint64_t last_scan;
};

/* The first record. The list may be walked without the lock. */
struct prof_image *prof_images(void);

/* The loaded image that holds an address, such as that of a struct prof_function, or null. It takes
 * no lock and is async-signal-safe. Uninstrumented libraries from dlopen may not be known yet. */
struct prof_image *prof_image_at(uintptr_t address);

/* For a function of the loaded module. */
static inline size_t prof_image_function_index(const struct prof_image *image,
                                               const struct prof_function *function)
{
    return ((uintptr_t)function - image->table_address) / sizeof *function;
}

/* Puts the function in every profile from now on, even if it has no calls. Takes no lock. */
static inline void prof_image_keep_function(struct prof_image *image, size_t index)
{
    image->kept[index] = 1;
}

/* For the rest of the core. These need the lock, and are async-signal-safe. */

/* Whether the image is this very object, still where it was loaded. */
bool prof_image_is(const struct prof_image *image, const struct prof_object *object);

/* Records an object as loaded. Returns null if memory ran out. */
struct prof_image *prof_image_load(const struct prof_object *object);
void prof_image_unload(struct prof_image *image);

#endif
