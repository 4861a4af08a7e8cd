/* Reads a program's symbols, tables and debug information, and places addresses in it. */
#include "symbols/branches.h"
#include "symbols/image.h"

#include <string.h>

enum { ROUTINES_TRIED = 16, BYTES_TRIED = 64, STRIDE = 5 };

static void place_addresses(struct image *image, uint32_t routine)
{
    for (uint64_t offset = 0; offset < BYTES_TRIED; offset += STRIDE) {
        uint64_t address = binary_routine(image->binary, routine)->start + offset;
        struct location location = image_locate(image, address);
        /* Time that went to a function without a row would vanish from the report. */
        for (size_t i = 0; i < location.chain.count; i++)
            if (!location.chain.items[i].function)
                abort();
        if (!location.neighbour_row ||
            function_is(profile_function(image->profile, location.neighbour_row), FUNCTION_LOCAL))
            abort();
        free(location.chain.items);
        branch_of_call(image->binary, address);
    }
}

static void follow_jumps(struct binary *binary, uint32_t routine)
{
    branch_list jumps = {0};
    find_tail_jumps(binary, routine, &jumps);
    for (size_t i = 0; i < jumps.count; i++)
        if (jumps.items[i].symbol)
            binary_find_export(binary, jumps.items[i].symbol);
    free(jumps.items);
}

int LLVMFuzzerTestOneInput(const char *input, size_t size)
{
    char *bytes = memcpy(allocate(size, 1), input, size);
    struct elf_file file;
    struct error error;
    if (elf_file_open_memory(&file, bytes, size, &error)) {
        struct profile profile;
        profile_init(&profile, &(struct selection){.samples = true});
        struct module module = *profile_module(&profile, 0);
        module.flags = PROF_MODULE_PROGRAM;
        struct image image;
        image_init(&image, &profile, profile_add_module(&profile, &module),
                   binary_read(&file, NULL));
        for (uint32_t i = 1; i <= image.binary->routines.count && i <= ROUTINES_TRIED; i++) {
            place_addresses(&image, i);
            follow_jumps(image.binary, i);
        }
        image_describe_functions(&image, true);
        image_free(&image);
        profile_free(&profile);
    }
    free(bytes);
    return 0;
}
