#include "read/call_sites.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

static struct account *find_account(const struct reading *reading, uint32_t function)
{
    uint32_t item = map_get(&reading->accounts_by_function, function, 0);
    return item ? &reading->accounts.items[item - 1] : NULL;
}

void call_sites_note_function(struct reading *reading, uint32_t module, uint32_t function,
                              int64_t calls)
{
    const struct function *row = profile_function(reading->profile, function);
    uint32_t *item = map_at(&reading->accounts_by_function, function, 0);
    bool is_global = !function_is(row, FUNCTION_STATIC | FUNCTION_MARK);
    if (!*item) {
        *LIST_APPEND(&reading->accounts) = (struct account){.function = function};
        *item = (uint32_t)reading->accounts.count;
    }
    struct account *account = &reading->accounts.items[*item - 1];
    account->unexplained += calls;
    if (!is_global)
        return;
    *map_at(&reading->globals, (uintptr_t)row->key.name, module) = function;
    if (calls)
        *map_at(&reading->globals, (uintptr_t)row->key.name, 0) = function;
}

/* Module 0 stands for any in which a function of that name was called. */
static uint32_t find_global(const struct reading *reading, uint32_t module, const char *name)
{
    return map_get(&reading->globals, (uintptr_t)name, module);
}

/* As the linker's option --wrap renames calls. */
static const char *after_wrapping(struct reading *reading, uint32_t module, const char *name)
{
    static const char real[] = "__real_";
    struct pool *strings = &reading->profile->strings;
    if (strncmp(name, real, strlen(real)) == 0)
        return pool_add(strings, name + strlen(real));
    const char *wrapper = pool_take(strings, format_text("__wrap_%s", name));
    return find_global(reading, module, wrapper) ? wrapper : name;
}

/* The file's own functions come first, since the binaries may be gone. */
static uint32_t search_callee(struct reading *reading, uint32_t module, const char *name)
{
    struct images *images = reading->loader->images;
    uint32_t function = find_global(reading, module, name);
    if (!function)
        function = images_find_function(images, module, name, false);
    const struct map *modules = &reading->modules;
    for (size_t i = 0; !function && i < modules->entries.count; i++)
        function = images_find_function(images, modules->entries.items[i].value, name, true);
    if (!function)
        function = find_global(reading, 0, name);
    if (function)
        return function;
    const char *empty = reading->profile->empty;
    return profile_add_function(reading->profile, &(struct function_key){empty, name, empty, 0, 0});
}

static uint32_t find_callee(struct reading *reading, uint32_t module, const char *name)
{
    uint32_t *known = map_at(&reading->callees, (uintptr_t)name, module);
    if (!*known)
        *known = search_callee(reading, module, after_wrapping(reading, module, name));
    return *known;
}

bool read_call_site(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t module_number = field_number(record);
    uint64_t caller = field_number(record);
    uint64_t callee = field_number(record);
    const char *name = field_text(reading, record);
    struct call_site site = {.file = field_text(reading, record)};
    site.line = (uint32_t)field_number(record);
    site.calls = field_amount(record);
    site.incomplete = field_number(record);
    uint32_t module;
    if (!well_formed(record, error) || !find_module(reading, module_number, &module, error))
        return false;
    site.caller = find_function(reading, module_number, caller);
    site.callee = callee  ? find_function(reading, module_number, callee - 1)
                  : *name ? find_callee(reading, module, name)
                          : 0;
    if (!site.caller || !site.callee)
        return FAIL(error, "a call site refers to a function that module %" PRIu64 " lacks",
                    module_number);
    if (!*site.file)
        site.file = profile_function(reading->profile, site.caller)->key.file;
    *LIST_APPEND(&reading->call_sites) = site;
    struct account *account = find_account(reading, site.callee);
    if (account)
        account->unexplained -= site.calls;
    return true;
}

static int64_t least(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static void add_site(struct profile *profile, struct call_site site)
{
    if (!site.calls && !site.incomplete)
        return;
    profile_add_call_site(profile, site);
    if (!profile->selection.samples || profile->selection.thread || !site.line)
        return;
    line_add(
        profile_line(profile, (struct line_key){site.caller, site.callee, site.file, site.line}),
        &(struct source_line){
            .counted = true, .calls_incomplete = site.incomplete, .calls = site.calls});
}

/* The dynamic linker may have bound the calls to another module's function of the same name. */
static void pass_to_namesake(struct reading *reading, struct call_site *site,
                             struct account *account)
{
    const struct function *callee = profile_function(reading->profile, site->callee);
    const struct map *modules = &reading->modules;
    for (size_t i = 0; i < modules->entries.count && !function_is(callee, FUNCTION_STATIC); i++) {
        struct call_site part = *site;
        part.callee = find_global(reading, modules->entries.items[i].value, callee->key.name);
        struct account *other = find_account(reading, part.callee);
        if (!other || other->unexplained <= 0)
            continue;
        part.calls = least(site->calls, least(-account->unexplained, other->unexplained));
        add_site(reading->profile, part);
        site->calls -= part.calls;
        account->unexplained += part.calls;
        other->unexplained -= part.calls;
    }
}

/* Each thread that was caught between a site's counter and the callee's may be one call ahead. */
static bool were_in_flight(struct reading *reading, uint32_t callee, int64_t calls)
{
    const struct function *function = profile_function(reading->profile, callee);
    return (uint64_t)calls <= profile_current_process(reading->profile)->threads_seen &&
           (function_is(function, FUNCTION_STATIC) ||
            images_has_counted_copy(reading->loader->images, function->module, function->key.name));
}

static void settle_site(struct reading *reading, struct call_site site)
{
    struct account *account = find_account(reading, site.callee);
    if (account && account->unexplained < 0)
        pass_to_namesake(reading, &site, account);
    int64_t excess = account ? -account->unexplained : 0;
    if (excess > 0 && were_in_flight(reading, site.callee, excess)) {
        account->unexplained += least(site.calls, excess);
        site.calls -= least(site.calls, excess);
    }
    add_site(reading->profile, site);
}

/* More calls were made than arrived if they went to a copy that was not instrumented. That one may
 * have had other callers too. */
static void settle_account(struct profile *profile, struct account account, uint32_t indirect)
{
    struct function *function = profile_function(profile, account.function);
    if (account.unexplained < 0) {
        function->key.flags |= FUNCTION_INCOMPLETE;
        profile_add_calls(profile, account.function, -account.unexplained);
        return;
    }
    add_site(profile,
             (struct call_site){function->owner ? function->owner : indirect, account.function,
                                profile->empty, .calls = account.unexplained});
}

void call_sites_finish(struct reading *reading)
{
    if (!reading_has(reading, PROF_RECORDED_CALL_SITES))
        return;
    for (size_t i = 0; i < reading->owners.entries.count; i++)
        find_function(reading, reading->owners.entries.items[i].first,
                      reading->owners.entries.items[i].second);
    for (size_t i = 0; i < reading->call_sites.count; i++)
        settle_site(reading, reading->call_sites.items[i]);
    uint32_t indirect = profile_add_indirect_caller(reading->profile);
    for (size_t i = 0; i < reading->accounts.count; i++)
        settle_account(reading->profile, reading->accounts.items[i], indirect);
}
