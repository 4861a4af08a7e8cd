/* Reads a program's symbols, tables and debug information, and places addresses in it. */
#include "symbols/image.h"

#include <string.h>

enum { ROUTINES_TRIED = 16, BYTES_TRIED = 64, STRIDE = 5 };

static void place_addresses(struct image *image, const struct routine *routine)
{
    for (uint64_t offset = 0; offset < BYTES_TRIED; offset += STRIDE) {
        struct sample sample = {.address = routine->start + offset};
        struct location location = image_locate(image, sample.address);
        uint32_t global = location.placement.global_function;
        /* Time that went to a function without a row would vanish from the report. */
        if (!location.placement.function || !global ||
            function_is(profile_function(image->profile, global), FUNCTION_LOCAL))
            abort();
        image_find_source(image, &sample);
    }
}

int LLVMFuzzerTestOneInput(const char *input, size_t size)
{
    char *bytes = memcpy(allocate(size, 1), input, size);
    struct elf_file file;
    struct error error;
    if (elf_file_open_memory(&file, bytes, size, &error)) {
        struct profile profile;
        profile_init(&profile, NULL);
        struct module module = *profile_module(&profile, 0);
        module.flags = PROF_MODULE_PROGRAM;
        struct image image;
        image_init(&image, &profile, profile_add_module(&profile, &module),
                   binary_read(&file, NULL));
        for (size_t i = 0; i < image.binary->routines.count && i < ROUTINES_TRIED; i++)
            place_addresses(&image, &image.binary->routines.items[i]);
        image_describe_functions(&image, true);
        image_free(&image);
        profile_free(&profile);
    }
    free(bytes);
    return 0;
}
