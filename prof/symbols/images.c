#include "symbols/images.h"

#include "base/text.h"
#include "model/origin.h"
#include "symbols/branches.h"
#include "symbols/image.h"

#include <string.h>

struct images {
    struct profile *profile;
    struct symbol_options options;
    LIST(struct image *) by_module;
    LIST(struct location *) locations;
    struct map location_index; /* module, address -> index + 1 */
    bool program_matched;
    struct error program_mismatch; /* empty unless options.program was tried in vain */
};

struct images *images_create(struct profile *profile, const struct symbol_options *options)
{
    struct images *images = allocate(1, sizeof *images);
    images->profile = profile;
    images->options = *options;
    return images;
}

void images_free(struct images *images)
{
    for (size_t i = 0; i < images->by_module.count; i++) {
        if (images->by_module.items[i])
            image_free(images->by_module.items[i]);
        free(images->by_module.items[i]);
    }
    free(images->by_module.items);
    for (size_t i = 0; i < images->locations.count; i++) {
        free(images->locations.items[i]->chain.items);
        free(images->locations.items[i]);
    }
    free(images->locations.items);
    map_free(&images->location_index);
    free(images);
}

static bool check_identity(const struct elf_file *file, const struct module *module,
                           struct error *error)
{
    if (*module->build_id && strcmp(module->build_id, file->build_id) != 0)
        return FAIL(error, "rebuilt since the run, or another program (its build id differs)");
    if (*module->build_id || !module->file_size)
        return true;
    if (file->size != module->file_size || file->modification_time != module->file_time)
        return FAIL(error, "changed since the run, or another program (its size or time differs, "
                           "and there is no build id)");
    return true;
}

static bool open_matching(struct elf_file *file, const char *path, const struct module *module,
                          struct error *error)
{
    if (!elf_file_open(file, path, error))
        return false;
    if (check_identity(file, module, error))
        return true;
    elf_file_close(file);
    return false;
}

/* A file that was moved is often beside the program or the profile. */
static bool open_beside(struct elf_file *file, const char *neighbour, const struct module *module)
{
    if (!neighbour || (!*module->build_id && !module->file_size))
        return false;
    struct error ignored;
    char *directory = directory_name(neighbour);
    char *path = format_text("%s/%s", directory, base_name(module->path));
    bool opened = open_matching(file, path, module, &ignored);
    free(path);
    free(directory);
    return opened;
}

static bool open_named_program(struct images *images, struct elf_file *file,
                               const struct module *module)
{
    const char *named = images->options.program;
    struct error error;
    if (open_matching(file, named ? named : "a.out", module, &error)) {
        images->program_matched = true;
        return true;
    }
    if (named && !images->options.program_is_hint)
        error_set(&images->program_mismatch, "%s: %s; the profile is of %s", named, error.text,
                  module->path);
    return false;
}

static bool open_module(struct images *images, struct elf_file *file, const struct module *module,
                        struct error *error)
{
    if (module->flags & PROF_MODULE_PROGRAM && open_named_program(images, file, module))
        return true;
    return open_matching(file, module->path, module, error) ||
           open_beside(file, images->options.program, module) ||
           open_beside(file, profile_current_process(images->profile)->source, module) ||
           open_beside(file, "./", module);
}

struct image *images_image(struct images *images, uint32_t number)
{
    while (images->by_module.count <= number)
        *LIST_APPEND(&images->by_module) = NULL;
    if (images->by_module.items[number])
        return images->by_module.items[number];
    const struct module *module = profile_module(images->profile, number);
    bool has_file =
        number && !images->options.no_files && !(module->flags & (PROF_MODULE_VDSO | MODULE_NAMED));
    struct elf_file file;
    struct error error;
    struct binary *binary = has_file && open_module(images, &file, module, &error)
                                ? binary_read(&file, images->options.debug_directory)
                                : NULL;
    struct image *image = allocate(1, sizeof *image);
    image_init(image, images->profile, number, binary);
    if (has_file && !binary)
        image->trouble = format_text("%s", error.text);
    images->by_module.items[number] = image;
    return image;
}

/* A file that is merely searched for a name is no loss to the user. */
static struct image *needed_image(struct images *images, uint32_t number)
{
    struct image *image = images_image(images, number);
    if (!image->trouble)
        return image;
    const char *path = profile_module(images->profile, number)->path;
    print_warning("%s: %s; its time cannot be placed and goes to <%s>, but counts are still exact",
                  path, image->trouble, base_name(path));
    free(image->trouble);
    image->trouble = NULL;
    return image;
}

const struct location *images_locate(struct images *images, uint32_t module, uint64_t address)
{
    /* Addresses outside any module differ from run to run, and all go to one row. */
    uint32_t *known = map_at(&images->location_index, module, module ? address : 0);
    if (!*known) {
        struct location *location = allocate(1, sizeof *location);
        *location = image_locate(needed_image(images, module), address);
        *LIST_APPEND(&images->locations) = location;
        *known = (uint32_t)images->locations.count;
    }
    return images->locations.items[*known - 1];
}

uint32_t images_find_function(struct images *images, uint32_t module, const char *name,
                              bool from_outside)
{
    struct image *image = images_image(images, module);
    if (!image->binary)
        return 0;
    uint32_t routine =
        (from_outside ? binary_find_export : binary_find_global)(image->binary, name);
    if (!routine || image_is_runtime(image, routine))
        return 0;
    /* The name of an indirect function leads to its resolver, which is not what is called. */
    const struct routine *found = binary_routine(image->binary, routine);
    return found->is_resolver && found->record ? 0 : image_routine_row(image, routine);
}

bool images_has_counted_copy(struct images *images, uint32_t module, const char *name)
{
    struct binary *binary = images_image(images, module)->binary;
    if (!binary)
        return false;
    uint32_t record =
        map_get(&binary->records_by_name, (uintptr_t)pool_add(&binary->strings, name), 0);
    uint32_t routine = record ? binary_record(binary, record)->routine : 0;
    return routine && binary_routine(binary, routine)->instrumented;
}

bool images_holds_mark(struct images *images, const struct location *location, uint32_t mark)
{
    return map_get(&images_image(images, location->module)->marks, location->routine, mark);
}

bool images_returns_from_signal(struct images *images, uint32_t module, uint64_t address)
{
    const struct binary *binary = images_image(images, module)->binary;
    return binary && returns_from_signal(binary, address);
}

bool images_finish(struct images *images)
{
    for (uint32_t number = 1; number < images->profile->modules.count; number++) {
        bool is_open = number < images->by_module.count && images->by_module.items[number];
        bool all = images->options.all_functions;
        if (module_is_own(profile_module(images->profile, number)))
            image_describe_functions(needed_image(images, number), all);
        else if (is_open)
            image_describe_functions(images_image(images, number), all);
    }
    if (images->program_matched || !*images->program_mismatch.text)
        return true;
    print_error("%s", images->program_mismatch.text);
    return false;
}
