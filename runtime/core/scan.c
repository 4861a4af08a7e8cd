#include "core/scan.h"

#include "base/lock.h"
#include "base/object.h"
#include "core/image.h"
#include "core/process.h"

#include <link.h>

/* Loads and unloads so far, which serves to number the scans. */
static uint64_t change_count;

static int visit(struct dl_phdr_info *information, size_t size, void *loads_new)
{
    (void)size;
    struct prof_object object = {.name = information->dlpi_name,
                                 .bias = information->dlpi_addr,
                                 .headers = information->dlpi_phdr,
                                 .header_count = information->dlpi_phnum};
    prof_object_examine(&object);
    struct prof_image *image = prof_image_at(object.start);
    if (!image && *(bool *)loads_new)
        image = prof_image_load(&object);
    if (image && prof_image_is(image, &object))
        image->last_scan = change_count;
    return 0;
}

static void retire_missing(void)
{
    for (struct prof_image *image = prof_images(); image; image = image->next) {
        if (image->loaded && image->last_scan != change_count)
            prof_image_unload(image);
    }
}

/* Runs under the dynamic linker's lock, which is recursive and must be taken before ours. What has
 * gone is retired first, since something new may lie at its address. */
static int scan(struct dl_phdr_info *information, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    prof_lock();
    uint64_t changes = 1 + information->dlpi_adds + information->dlpi_subs;
    if (changes != change_count) {
        change_count = changes;
        if (information->dlpi_subs) {
            dl_iterate_phdr(visit, &(bool){false});
            retire_missing();
        }
        dl_iterate_phdr(visit, &(bool){true});
    }
    prof_unlock();
    return 1;
}

void prof_scan_images(void)
{
    dl_iterate_phdr(scan, NULL);
}

/* The program comes first, and has no name. */
static int is_program(struct dl_phdr_info *information, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    return information->dlpi_name[0] == '\0' ? 1 : -1;
}

bool prof_scan_sees_program(void)
{
    return dl_iterate_phdr(is_program, NULL) > 0;
}
