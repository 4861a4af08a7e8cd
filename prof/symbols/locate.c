/* Expands an address into the source's functions that were running there. */
#include "symbols/image.h"

#include "base/text.h"
#include "model/origin.h"
#include "symbols/inlined_rows.h"
#include "symbols/variants.h"

/* As function_key.twin: no symbol has this, so such a row is never taken for a symbol's. */
#define TWIN_WITHOUT_SYMBOL UINT32_MAX

static bool is_own(const struct image *image)
{
    return module_is_own(profile_module(image->profile, image->module));
}

/* What was inlined within the system's libraries is nothing that the user can change, and is not
 * worth the time that their debug files take to unpack. */
static struct debug_info *debug_info_of(struct image *image)
{
    if (image->info_opened)
        return image->info;
    image->info_opened = true;
    if (is_own(image) || !elf_file_is_system_debug(&image->binary->debug_file))
        image->info = debug_info_open(&image->binary->debug_file);
    if (!image->info)
        image->info = debug_info_open(&image->binary->file);
    return image->info;
}

static const char *full_path(struct image *image, uint64_t address, const char *file)
{
    struct pool *strings = &image->profile->strings;
    if (!file)
        return image->profile->empty;
    const char *directory = *file == '/' ? NULL : debug_info_directory(image->info, address);
    return directory ? pool_take(strings, format_text("%s/%s", directory, file))
                     : pool_add(strings, file);
}

/* A function that only the debug information knows. 0 if it should not have a row. */
static uint32_t described_row(struct image *image, const struct inlined_query *query)
{
    struct profile *profile = image->profile;
    const char *linkage_name = inlined_linkage_name(query->copy);
    const char *name = linkage_name ? linkage_name : inlined_name(query->copy);
    if (!name || inlined_is_artificial(query->copy))
        return 0;
    bool is_static = !linkage_name && !inlined_is_external(query->copy);
    struct function_key key = {
        .scope = profile_module(profile, image->module)->scope,
        .name = variant_base_name(&profile->strings, pool_add(&profile->strings, name)),
        .file = full_path(image, query->address, inlined_position_within(query).file),
        .twin = TWIN_WITHOUT_SYMBOL,
        .flags = FUNCTION_LOCAL | FUNCTION_INLINED | (is_static ? FUNCTION_STATIC : 0),
    };
    uint32_t number = profile_add_function(profile, &key);
    profile_function(profile, number)->module = image->module;
    profile_function(profile, number)->line = inlined_definition(query->copy).line;
    return number;
}

static uint32_t function_of_copy(struct image *image, const struct inlined_query *query)
{
    uint32_t *known = map_at(&image->copies, (uintptr_t)query->copy->die.addr, 0);
    if (*known)
        return *known;
    struct inlined_row row = find_inlined_row(query);
    if (row.record)
        return *known = image_record_row(image, row.record);
    return *known =
               row.routine ? image_routine_row(image, row.routine) : described_row(image, query);
}

static enum layer layer_of_copy(const struct inlined *copy)
{
    if (inlined_is_called_from_its_head(copy))
        return LAYER_PART;
    const char *name = inlined_linkage_name(copy);
    return name ? variant_layer(name) : LAYER_BODY;
}

/* The line tables are read only for a profile that is to have its lines. */
static void set_line(struct image *image, struct source_frame *frame,
                     const struct inlined_query *query)
{
    if (!image->profile->selection.samples)
        return;
    struct position position = query->inner ? inlined_call_site(query->inner)
                                            : debug_info_position(query->info, query->address);
    frame->file = full_path(image, query->address, position.file);
    frame->line = position.file ? position.line : 0;
}

static void tell_of_lack(struct image *image, const char *lack)
{
    if (lack == image->lack_told)
        return;
    image->lack_told = lack;
    char *text = format_text("%s: %s, so any function that was inlined has its time shown as its "
                             "caller's",
                             base_name(profile_module(image->profile, image->module)->path), lack);
    profile_add_loss(image->profile, PROF_LOSS_OTHER, 0, text);
    free(text);
}

static void reverse(frame_chain *chain)
{
    for (size_t i = 0, j = chain->count - 1; i < j; i++, j--) {
        struct source_frame outer = chain->items[j];
        chain->items[j] = chain->items[i];
        chain->items[i] = outer;
    }
}

static void expand(struct image *image, struct location *location)
{
    struct inlined_query query = {
        .binary = image->binary,
        .info = debug_info_of(image),
        .address = location->address,
        .host = binary_routine(image->binary, location->routine),
    };
    struct inline_walk walk;
    const char *lack = debug_info_inlines(query.info, location->address, &walk);
    location->inlining_known = !lack;
    if (lack && query.host->record)
        tell_of_lack(image, lack);
    for (; walk.current; walk.current = query.copy->outer, query.inner = query.copy) {
        query.copy = &walk.copies[walk.current - 1];
        struct source_frame frame = {function_of_copy(image, &query), image->module,
                                     image->profile->empty, .layer = layer_of_copy(query.copy),
                                     .inlined = true};
        set_line(image, &frame, &query);
        if (frame.function)
            *LIST_APPEND(&location->chain) = frame;
    }
    struct source_frame host = image_routine_frame(image, location->routine);
    set_line(image, &host, &query);
    *LIST_APPEND(&location->chain) = host;
    reverse(&location->chain);
}

/* The innermost global function there or, failing that, the one before it in memory. */
static void find_neighbour(const struct image *image, struct location *location)
{
    for (size_t i = location->chain.count; i--;) {
        location->neighbour_row = location->chain.items[i].function;
        if (!function_is(profile_function(image->profile, location->neighbour_row), FUNCTION_LOCAL))
            return;
    }
    uint32_t whole = binary_routine(image->binary, location->routine)->whole;
    location->neighbour_row =
        image_routine_row(image, binary_routine(image->binary, whole)->global_before);
    location->displaced = true;
}

static struct location locate_in_binary(struct image *image, uint64_t address)
{
    struct location location = {.module = image->module, .address = address};
    const struct binary *binary = image->binary;
    bool is_stub = is_own(image) && binary_plt_holds(binary, address);
    if (!is_stub)
        location.routine = binary_find_routine(binary, address);
    location.probed = location.routine && binary_routine(binary, location.routine)->probed;
    if (location.routine && !image_is_runtime(image, location.routine))
        expand(image, &location);
    else
        *LIST_APPEND(&location.chain) = image_routine_frame(image, location.routine);
    if (is_stub)
        location.chain.items[0].function = profile_nameless_code(image->profile, "plt");
    find_neighbour(image, &location);
    return location;
}

static struct location locate_blindly(struct image *image, uint64_t address)
{
    struct location location = {.module = image->module, .address = address};
    location.probed =
        profile_module(image->profile, image->module)->flags & PROF_MODULE_INSTRUMENTED;
    *LIST_APPEND(&location.chain) = image_routine_frame(image, 0);
    location.neighbour_row = location_machine_function(&location);
    return location;
}

struct location image_locate(struct image *image, uint64_t address)
{
    struct location location = (image->binary ? locate_in_binary : locate_blindly)(image, address);
    /* There may be very many locations, and no chain grows again. */
    frame_chain *chain = &location.chain;
    chain->items = reallocate(chain->items, chain->capacity = chain->count, sizeof *chain->items);
    return location;
}
