#include "symbols/image.h"

#include "abi/tables.h"
#include "base/demangle.h"
#include "base/text.h"
#include "symbols/inlined_rows.h"

#include <string.h>

enum { ALIAS_LIMIT = 64 };

static const struct module *module_of(const struct image *image)
{
    return profile_module(image->profile, image->module);
}

/* The user's own code, as against libraries that were merely sampled. */
static bool is_own(const struct image *image)
{
    return module_of(image)->flags & (PROF_MODULE_PROGRAM | PROF_MODULE_INSTRUMENTED);
}

static bool is_runtime_library(const struct image *image)
{
    static const char name[] = "libprofrt.so";
    return strncmp(base_name(module_of(image)->path), name, sizeof name - 1) == 0;
}

static uint32_t module_row(const struct image *image)
{
    const struct module *module = module_of(image);
    if (module->flags & PROF_MODULE_VDSO)
        return profile_nameless_code(image->profile, "vdso");
    if (is_runtime_library(image))
        return profile_nameless_code(image->profile, "profpass");
    const char *name = base_name(module->path);
    return profile_nameless_code(image->profile, *name ? name : "unknown");
}

static uint32_t record_row(const struct image *image, uint32_t number)
{
    const struct record *record = binary_record(image->binary, number);
    return profile_source_function(image->profile, image->module, record->name, record->file,
                                   record->line, record->flags);
}

static struct function_key symbol_key(const struct image *image, const struct routine *routine)
{
    const struct symbol *symbol = binary_symbol(image->binary, routine);
    uint32_t static_flags = FUNCTION_STATIC | (is_own(image) ? FUNCTION_LOCAL : 0);
    return (struct function_key){
        .scope = module_of(image)->scope,
        .name = pool_add(&image->profile->strings, symbol->stem),
        .file = pool_add(&image->profile->strings, symbol->file),
        .twin = routine->twin,
        .flags = symbol->is_static ? static_flags : 0,
    };
}

static uint32_t routine_row(const struct image *image, uint32_t number)
{
    if (!number)
        return module_row(image);
    const struct routine *routine =
        binary_routine(image->binary, binary_routine(image->binary, number)->whole);
    if (routine->record)
        return record_row(image, routine->record);
    if (routine->in_runtime && is_own(image))
        return profile_nameless_code(image->profile, "profpass");
    if (!routine->symbol_count)
        return module_row(image);
    struct function_key key = symbol_key(image, routine);
    return profile_add_function(image->profile, &key);
}

void image_init(struct image *image, struct profile *profile, uint32_t module,
                struct binary *binary)
{
    *image = (struct image){.profile = profile, .module = module, .binary = binary};
    if (!binary)
        return;
    profile_module(profile, module)->symbol_count = binary->symbols.count;
    for (size_t i = 0; i < binary->marks.entries.count; i++) {
        const struct map_entry *held = &binary->marks.entries.items[i];
        *map_at(&image->marks, held->first, record_row(image, (uint32_t)held->second)) = 1;
    }
}

void image_free(struct image *image)
{
    debug_info_close(image->info);
    binary_free(image->binary);
    map_free(&image->marks);
}

static struct debug_info *debug_info_of(struct image *image)
{
    if (image->info_opened || !image->binary)
        return image->info;
    image->info_opened = true;
    image->info = debug_info_open(&image->binary->debug_file);
    if (!image->info)
        image->info = debug_info_open(&image->binary->file);
    return image->info;
}

static bool has_global_row(const struct image *image, uint32_t function)
{
    return !function_is(profile_function(image->profile, function), FUNCTION_LOCAL);
}

/* Sets each of the two rows to the innermost inlined function that has one, if any does. */
static void place_in_inlined_code(struct image *image, uint64_t address, struct location *location)
{
    struct placement *place = &location->placement;
    struct inlined_query query = {
        .binary = image->binary,
        .info = debug_info_of(image),
        .address = address,
        .host = binary_routine(image->binary, location->routine),
    };
    struct inline_walk walk;
    location->inlining_known = debug_info_inlines(query.info, address, &walk);
    for (; walk.current && !place->global_function; walk.current = query.copy->outer) {
        query.inner = query.copy;
        query.copy = &walk.copies[walk.current - 1];
        struct inlined_row row = find_inlined_row(&query);
        if (row.ambiguous && !place->function)
            location->inlining_known = false;
        if (!row.record && !row.routine)
            continue;
        uint32_t function =
            row.record ? record_row(image, row.record) : routine_row(image, row.routine);
        if (!place->function)
            place->function = function;
        if (has_global_row(image, function))
            place->global_function = function;
    }
}

struct location image_locate(struct image *image, uint64_t address)
{
    struct location location = {0};
    struct placement *place = &location.placement;
    if (image->binary && !is_runtime_library(image))
        location.routine = binary_find_routine(image->binary, address);
    bool is_stub = image->binary && is_own(image) && binary_plt_holds(image->binary, address);
    if (is_stub)
        location.routine = 0;
    place->machine_function = is_stub ? profile_nameless_code(image->profile, "plt")
                                      : routine_row(image, location.routine);
    if (!location.routine) {
        place->function = place->global_function = place->machine_function;
        place->probed = !image->binary && module_of(image)->flags & PROF_MODULE_INSTRUMENTED;
        return location;
    }
    const struct routine *routine = binary_routine(image->binary, location.routine);
    place->probed = routine->probed;
    if (is_own(image) && !routine->in_runtime)
        place_in_inlined_code(image, address, &location);
    if (!place->function)
        place->function = place->machine_function;
    if (!place->global_function && has_global_row(image, place->machine_function))
        place->global_function = place->machine_function;
    if (!place->global_function) {
        place->global_function =
            routine_row(image, binary_routine(image->binary, routine->whole)->global_before);
        place->displaced = true;
    }
    return location;
}

bool image_mark_applies(const struct image *image, const struct location *location, uint32_t mark,
                        uint32_t owner)
{
    if (location->placement.function == owner)
        return true;
    return !location->inlining_known && map_get(&image->marks, location->routine, mark);
}

void image_find_source(struct image *image, struct sample *sample)
{
    struct debug_info *info = is_own(image) ? debug_info_of(image) : NULL;
    struct position position = debug_info_position(info, sample->address);
    if (!position.file)
        return;
    const char *directory = debug_info_directory(info, sample->address);
    struct pool *strings = &image->profile->strings;
    sample->file = *position.file == '/' || !directory
                       ? pool_add(strings, position.file)
                       : pool_take(strings, format_text("%s/%s", directory, position.file));
    sample->line = position.line;
}

/* Not aliases: variants of a constructor, private or reserved names, and twins that the linker
 * folded. */
static bool is_alias(const struct image *image, const struct symbol *symbol,
                     const struct function *function)
{
    if (strcmp(symbol->stem, function->key.name) == 0 || (!is_own(image) && *symbol->stem == '_') ||
        (symbol->is_static && !function_is(function, FUNCTION_STATIC)) ||
        map_get(&image->binary->records_by_name, (uintptr_t)symbol->stem, 0))
        return false;
    return !demangle_alike(symbol->stem, function->key.name);
}

static void set_aliases(const struct image *image, const struct routine *routine,
                        struct function *function)
{
    LIST(const char *) aliases = {0};
    for (uint32_t i = 0; i < routine->symbol_count && aliases.count < ALIAS_LIMIT; i++) {
        const struct symbol *symbol = binary_symbol(image->binary, routine) + i;
        bool repeated = i && symbol[-1].stem == symbol->stem;
        if (!repeated && is_alias(image, symbol, function))
            *LIST_APPEND(&aliases) = pool_add(&image->profile->strings, symbol->stem);
    }
    if (aliases.count)
        *LIST_APPEND(&aliases) = NULL;
    function->aliases = aliases.items;
}

static void describe(const struct image *image, uint32_t row, const struct routine *routine)
{
    struct function *function = profile_function(image->profile, row);
    if (!row || function_is(function, FUNCTION_HAS_ADDRESS))
        return;
    function->key.flags = (function->key.flags | FUNCTION_HAS_ADDRESS) & ~FUNCTION_INLINED;
    function->address = routine->start;
    function->module = image->module;
    set_aliases(image, routine, function);
}

static void describe_record(const struct image *image, uint32_t number, bool all)
{
    const struct record *record = binary_record(image->binary, number);
    struct function_key key = profile_source_key(image->profile, image->module, record->name,
                                                 record->file, record->flags);
    uint32_t row = all ? record_row(image, number) : profile_find_function(image->profile, &key);
    struct function *function = profile_function(image->profile, row);
    if (record->routine)
        describe(image, row, binary_routine(image->binary, record->routine));
    else if (record->mark_address)
        describe(image, row, &(struct routine){.start = record->mark_address});
    else if (row && !function_is(function, FUNCTION_HAS_ADDRESS | FUNCTION_MARK))
        function->key.flags |= FUNCTION_INLINED;
}

void image_describe_functions(struct image *image, bool all)
{
    const struct binary *binary = image->binary;
    if (!binary)
        return;
    all &= is_own(image);
    for (uint32_t number = 1; number <= binary->records.count; number++)
        if (binary_record(binary, number)->original == number)
            describe_record(image, number, all);
    for (uint32_t number = 1; number <= binary->routines.count; number++) {
        const struct routine *routine = binary_routine(binary, number);
        if (routine->record || routine->whole != number || !routine->symbol_count ||
            (routine->in_runtime && is_own(image)))
            continue;
        struct function_key key = symbol_key(image, routine);
        describe(image,
                 all ? profile_add_function(image->profile, &key)
                     : profile_find_function(image->profile, &key),
                 routine);
    }
}
