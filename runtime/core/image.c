#include "core/image.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/object.h"
#include "core/output.h"
#include "core/process.h"

#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/stat.h>

/* One for each MiB of addresses, modulo their number. */
enum { HINT_COUNT = 256, HINT_SHIFT = 20 };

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

static bool holds(const struct prof_image *image, uintptr_t address)
{
    return image->loaded && address >= image->start && address < image->end;
}

struct prof_image *prof_image_at(uintptr_t address)
{
    static struct prof_image *_Atomic hints[HINT_COUNT];
    struct prof_image *_Atomic *hint = &hints[(address >> HINT_SHIFT) % HINT_COUNT];
    struct prof_image *image = *hint;
    if (image && holds(image, address))
        return image;
    for (image = first_image; image && !holds(image, address);)
        image = image->next;
    if (image)
        atomic_store_explicit(hint, image, memory_order_release);
    return image;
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

/* Of the file that the first segment maps, as the kernel knows it. */
static bool find_real_path(char *path, const struct prof_object *object)
{
    static const char deleted[] = " (deleted)";
    const Elf64_Phdr *first = object->headers;
    while (first->p_type != PT_LOAD && first + 1 < object->headers + object->header_count)
        first++;
    uintptr_t pages = -(uintptr_t)PROF_PAGE_SIZE;
    char link[sizeof "/proc/self/map_files/0123456789abcdef-0123456789abcdef"];
    prof_format(link, sizeof link, "/proc/self/map_files/%lx-%lx", object->start & pages,
                (object->start + first->p_filesz + PROF_PAGE_SIZE - 1) & pages);
    long length = PROF_SYSTEM(readlinkat, AT_FDCWD, link, path, PROF_PATH_SIZE - 1);
    if (length <= 0)
        return false;
    path[length] = '\0';
    return (size_t)length < sizeof deleted ||
           !prof_equal(path + length - (sizeof deleted - 1), deleted);
}

static const char *file_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/')
            name = path + 1;
    return name;
}

/* The current directory, or a link on the way, may have changed since the library was loaded. But
 * people know a library by the name that it was loaded by, such as libz.so.1. */
static void find_library(char *path, const struct prof_object *library)
{
    const char *name = library->name;
    if (find_real_path(path, library) &&
        (*name != '/' || prof_equal(file_name(path), file_name(name))))
        return;
    if (prof_absolute_path(path, name) < 0)
        prof_format(path, PROF_PATH_SIZE, "%s", name);
}

static void identify(struct identity *identity, const struct prof_object *object)
{
    identity->flags = object->start == prof_auxiliary_value(AT_SYSINFO_EHDR) ? PROF_MODULE_VDSO : 0;
    if (!identity->flags && !*object->name) {
        identity->flags = PROF_MODULE_PROGRAM;
        find_program(identity->path, object);
    } else if (identity->flags) {
        prof_format(identity->path, PROF_PATH_SIZE, "%s", object->name);
    } else {
        find_library(identity->path, object);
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

/* What precedes the dynamic linker in its own list cannot have come from dlopen. */
static void note_origin(struct prof_image *image)
{
    image->came_with_program = image->flags & (PROF_MODULE_PROGRAM | PROF_MODULE_VDSO);
    if (image->start == prof_auxiliary_value(AT_BASE))
        for (struct prof_image *earlier = first_image; earlier != image->next;
             earlier = earlier->next)
            earlier->came_with_program = true;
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
    note_origin(image);
    image->loaded = true;
    return image;
}

void prof_image_unload(struct prof_image *image)
{
    image->module = NULL;
    image->unload_time = prof_process_age();
    image->loaded = false;
}
