#include "symbols/image.h"

#include "abi/tables.h"
#include "base/demangle.h"
#include "base/text.h"
#include "model/origin.h"
#include "symbols/variants.h"

#include <string.h>

enum { ALIAS_LIMIT = 64 };

static const struct module *module_of(const struct image *image)
{
    return profile_module(image->profile, image->module);
}

static bool is_own(const struct image *image)
{
    return module_is_own(module_of(image));
}

static bool is_runtime_library(const struct image *image)
{
    static const char name[] = "libprofrt.so";
    return strncmp(base_name(module_of(image)->path), name, sizeof name - 1) == 0;
}

bool image_is_runtime(const struct image *image, uint32_t routine)
{
    return is_runtime_library(image) ||
           (routine && is_own(image) && binary_routine(image->binary, routine)->in_runtime);
}

static uint32_t module_row(const struct image *image)
{
    const struct module *module = module_of(image);
    if (module->flags & PROF_MODULE_VDSO)
        return profile_nameless_code(image->profile, "vdso");
    const char *name = base_name(module->path);
    return profile_nameless_code(image->profile, *name ? name : "unknown");
}

uint32_t image_record_row(const struct image *image, uint32_t number)
{
    const struct record *record = binary_record(image->binary, number);
    return profile_source_function(image->profile, image->module, record->name, record->file,
                                   record->line, record->flags);
}

static struct function_key symbol_key(const struct image *image, const struct routine *routine)
{
    const struct symbol *symbol = binary_symbol(image->binary, routine);
    struct profile *profile = image->profile;
    if (routine->public_name)
        return (struct function_key){module_of(image)->scope,
                                     pool_add(&profile->strings, routine->public_name),
                                     profile->empty, routine->public_twin, 0};
    uint32_t static_flags = FUNCTION_STATIC | (is_own(image) ? FUNCTION_LOCAL : 0);
    return (struct function_key){
        .scope = module_of(image)->scope,
        .name = pool_add(&image->profile->strings, symbol->stem),
        .file = pool_add(&image->profile->strings, symbol->file),
        .twin = routine->twin,
        .flags = symbol->is_static ? static_flags : 0,
    };
}

/* A library may hold a plain copy of a C++ function from a header, as libstdc++ does for strings.
 * Gives the row that the instrumented copies have, or 0. */
static uint32_t find_original(const struct profile *profile, struct function_key key)
{
    if (strncmp(key.name, "_Z", 2) != 0 || key.flags & FUNCTION_STATIC)
        return 0;
    key.scope = profile->empty;
    uint32_t row = profile_find_function(profile, &key);
    const struct function *function = profile_function(profile, row);
    return row && function_is(function, FUNCTION_COUNTED) && is_header(function->key.file) ? row
                                                                                           : 0;
}

uint32_t image_routine_row(const struct image *image, uint32_t number)
{
    if (image_is_runtime(image, number))
        return profile_nameless_code(image->profile, "profpass");
    if (!number)
        return module_row(image);
    const struct routine *routine =
        binary_routine(image->binary, binary_routine(image->binary, number)->whole);
    if (routine->record)
        return image_record_row(image, routine->record);
    if (!routine->symbol_count)
        return module_row(image);
    struct function_key key = symbol_key(image, routine);
    uint32_t original = find_original(image->profile, key);
    if (!original)
        return profile_add_function(image->profile, &key);
    profile_function(image->profile, original)->key.flags |= FUNCTION_INCOMPLETE;
    return original;
}

/* Of aliases the last layer counts, since the code is all of them. */
static enum layer layer_of(const struct binary *binary, const struct routine *routine)
{
    if (routine->public_name)
        return LAYER_PART;
    enum layer layer = routine->symbol_count ? LAYER_DELETING : LAYER_BODY;
    for (uint32_t i = 0; i < routine->symbol_count && layer < LAYER_BODY; i++) {
        const char *name = binary_symbol(binary, routine)[i].name;
        bool is_part = strstr(name, ".part.") || strstr(name, ".cold.");
        enum layer named = is_part ? LAYER_PART : variant_layer(name);
        layer = named > layer ? named : layer;
    }
    return layer;
}

struct source_frame image_routine_frame(const struct image *image, uint32_t routine)
{
    return (struct source_frame){
        .function = image_routine_row(image, routine),
        .module = image->module,
        .file = image->profile->empty,
        .layer =
            routine ? layer_of(image->binary, binary_routine(image->binary, routine)) : LAYER_BODY,
    };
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
        *map_at(&image->marks, held->first, image_record_row(image, (uint32_t)held->second)) = 1;
    }
}

void image_free(struct image *image)
{
    debug_info_close(image->info);
    binary_free(image->binary);
    map_free(&image->marks);
    map_free(&image->copies);
    free(image->trouble);
}

/* Not aliases: variants of a constructor, private or reserved names, and twins that the linker
 * folded. */
static bool is_alias(const struct image *image, const struct symbol *symbol,
                     const struct function *function)
{
    if (strcmp(symbol->stem, function->key.name) == 0 || (!is_own(image) && *symbol->stem == '_') ||
        (starts_with(symbol->stem, "__") && !function_is(function, FUNCTION_COUNTED)) ||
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

/* Of an inline function's copies, the linker kept one that was not instrumented. */
static bool has_plain_copy(const struct binary *binary, const struct record *record)
{
    return record->flags & PROF_FUNCTION_REPEATED && !(record->flags & PROF_FUNCTION_STATIC) &&
           record->routine && !binary_routine(binary, record->routine)->instrumented;
}

static void describe_record(const struct image *image, uint32_t number, bool all)
{
    const struct record *record = binary_record(image->binary, number);
    struct function_key key = profile_source_key(image->profile, image->module, record->name,
                                                 record->file, record->flags);
    uint32_t row =
        all ? image_record_row(image, number) : profile_find_function(image->profile, &key);
    struct function *function = profile_function(image->profile, row);
    if (row && has_plain_copy(image->binary, record))
        function->key.flags |= FUNCTION_INCOMPLETE;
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
