#include "core/image.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/object.h"
#include "core/output.h"
#include "core/process.h"

#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>

unsigned prof_images_closing;

static struct prof_image *_Atomic first_image;

/* What tells one file from another. */
struct identity {
    char path[PROF_PATH_SIZE];
    uint32_t flags;
    uint64_t size, time;
};

struct prof_image *prof_images(void)
{
    return first_image;
}

struct prof_image *prof_image_at(uintptr_t address)
{
    for (struct prof_image *image = first_image; image; image = image->next)
        if (image->loaded && address >= image->start && address < image->end)
            return image;
    return NULL;
}

static bool has_build_id(const struct prof_image *image, const struct prof_object *object)
{
    return image->build_id_size == object->build_id_size &&
           prof_equal_bytes(image->build_id, object->build_id, object->build_id_size);
}

bool prof_image_is(const struct prof_image *image, const struct prof_object *object)
{
    return image->loaded && image->start == object->start && image->end == object->end &&
           has_build_id(image, object) && prof_equal(image->loader_name, object->name);
}

static bool was_run_through_interpreter(const struct prof_object *program)
{
    for (size_t index = 0; index < program->header_count; index++)
        if (program->headers[index].p_type == PT_INTERP)
            return prof_auxiliary_value(AT_BASE) == 0;
    return false;
}

static void find_program(char *path, const struct prof_object *program)
{
    if (!was_run_through_interpreter(program)) {
        long length = PROF_SYSTEM(readlinkat, AT_FDCWD, "/proc/self/exe", path, PROF_PATH_SIZE - 1);
        if (length > 0) {
            path[length] = '\0';
            return;
        }
    }
    const char *name = (const char *)prof_auxiliary_value(AT_EXECFN);
    if (!name || prof_absolute_path(path, name) < 0)
        prof_format(path, PROF_PATH_SIZE, "%s", prof_process.name);
}

static void identify(struct identity *identity, const struct prof_object *object)
{
    identity->flags = object->start == prof_auxiliary_value(AT_SYSINFO_EHDR) ? PROF_MODULE_VDSO : 0;
    if (!identity->flags && !*object->name) {
        identity->flags = PROF_MODULE_PROGRAM;
        find_program(identity->path, object);
    } else if (identity->flags || prof_absolute_path(identity->path, object->name) < 0) {
        prof_format(identity->path, PROF_PATH_SIZE, "%s", object->name);
    }
    struct stat status;
    identity->size = identity->time = 0;
    if (object->build_id_size || PROF_SYSTEM(newfstatat, AT_FDCWD, identity->path, &status, 0) < 0)
        return;
    identity->size = (uint64_t)status.st_size;
    identity->time =
        (uint64_t)status.st_mtim.tv_sec * PROF_SECOND + (uint64_t)status.st_mtim.tv_nsec;
}

static bool was_loaded_from(const struct prof_image *image, const struct identity *identity,
                            const struct prof_object *object)
{
    return !image->loaded && has_build_id(image, object) && image->file_size == identity->size &&
           image->file_time == identity->time && prof_equal(image->path, identity->path) &&
           prof_equal(image->loader_name, object->name);
}

static struct prof_image *create(const struct identity *identity, const struct prof_object *object)
{
    struct prof_image *image = prof_allocate(sizeof *image);
    if (!image)
        return NULL;
    image->path = prof_keep_text(identity->path);
    image->loader_name = prof_keep_text(object->name);
    if (!image->path || !image->loader_name)
        return NULL;
    image->flags = identity->flags;
    image->file_size = identity->size;
    image->file_time = identity->time;
    image->build_id_size = object->build_id_size;
    prof_copy(image->build_id, object->build_id, object->build_id_size);
    image->load_time = prof_process_age();
    if (object->foreign_version)
        prof_message(
            "%s has code built for version %u of the runtime's interface, not %d, which is "
            "not counted; rebuild it",
            image->path, object->foreign_version, PROF_ABI_VERSION);
    return image;
}

static struct prof_image *find_or_create(const struct prof_object *object)
{
    static struct identity identity; /* too large for some stacks */
    identify(&identity, object);
    struct prof_image *_Atomic *link = &first_image;
    uint32_t number = 1;
    for (struct prof_image *image = *link; image; link = &image->next, image = *link, number++)
        if (was_loaded_from(image, &identity, object))
            return image;
    struct prof_image *image = create(&identity, object);
    if (!image)
        return NULL;
    image->number = number;
    *link = image;
    return image;
}

struct prof_image *prof_image_load(const struct prof_object *object)
{
    struct prof_image *image = find_or_create(object);
    if (!image)
        return NULL;
    image->bias = object->bias;
    image->start = object->start;
    image->end = object->end;
    image->headers = object->headers;
    image->header_count = object->header_count;
    image->unload_time = 0;
    image->loaded = true;
    return image;
}

/* glibc has this from 2.35 on. Unlike dl_iterate_phdr, it takes no lock. */
int prof_find_object(void *address, void *found) __asm__("_dl_find_object") __attribute__((weak));

/* Its result, which older headers lack. */
struct found_object {
    unsigned long long flags;
    const Elf64_Ehdr *start;
    void *end;
    const struct link_map *map;
    void *frame_table;
    unsigned long long reserved[7];
};

struct prof_image *prof_image_discover(uintptr_t address)
{
    struct prof_image *image = prof_image_at(address);
    struct found_object found;
    if (image || prof_images_closing || !prof_find_object ||
        prof_find_object((void *)address, &found) != 0)
        return image;
    const Elf64_Ehdr *file = found.start;
    if (!prof_equal_bytes(file->e_ident, ELFMAG, SELFMAG) ||
        file->e_phoff + file->e_phnum * sizeof(Elf64_Phdr) > PROF_PAGE_SIZE)
        return NULL;
    struct prof_object object = {.name = found.map->l_name,
                                 .bias = found.map->l_addr,
                                 .headers =
                                     (const Elf64_Phdr *)((const char *)file + file->e_phoff),
                                 .header_count = file->e_phnum};
    prof_object_examine(&object);
    return address >= object.start && address < object.end ? prof_image_load(&object) : NULL;
}
