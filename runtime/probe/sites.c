#include "probe/sites.h"

#include "base/memory.h"
#include "probe/body.h"
#include "probe/jump.h"
#include "probe/sections.h"

/* A record of xray_instr_map. */
struct llvm_exit {
    int64_t code, function; /* each relative to itself */
    uint8_t kind;
    uint8_t rest[15];
};

enum { LLVM_RETURN = 1, LLVM_TAIL = 2 };

struct entry {
    const unsigned char *code;
    const unsigned char *anchor; /* the first site that names its function; null if none does */
    uint32_t function;
    enum prof_body_role role;
};

struct gathering {
    const struct prof_image *image;
    struct prof_sites *sites;
    struct prof_section_parts sections[PROF_SECTION_KINDS];
    struct entry *entries;
    size_t entry_count;
    bool lacks_memory;
};

static const char no_memory[] = "there is not enough memory";

static bool is_code(const struct gathering *gathering, const void *code, size_t size)
{
    return prof_segment_holding(gathering->image, (uintptr_t)code, size, PF_X);
}

static void each_record(struct gathering *gathering, enum prof_section section, size_t size,
                        void (*visit)(struct gathering *, const void *record))
{
    const struct prof_section_parts *list = &gathering->sections[section];
    for (size_t part = 0; part < list->count; part++)
        for (size_t offset = 0; offset + size <= list->parts[part].size; offset += size)
            visit(gathering, list->parts[part].start + offset);
}

/* False for what a linker left of a site whose function it discarded. */
static bool read_site(const struct gathering *gathering, const struct prof_site *site,
                      const unsigned char **code, uint32_t *function)
{
    size_t index = prof_image_function_index(gathering->image, prof_follow(&site->function));
    *code = prof_follow(&site->code);
    *function = (uint32_t)index;
    size_t size = prof_site_is_probe(site->kind) ? PROF_PROBE_SIZE : 0;
    return index < gathering->image->function_count && is_code(gathering, *code, size);
}

static void list_own_entry(struct gathering *gathering, const void *record)
{
    const struct prof_site *site = record;
    struct entry entry = {.role = PROF_BODY_FUNCTION};
    if (site->kind == PROF_SITE_PART)
        entry.role = PROF_BODY_PART;
    else if (site->kind == PROF_SITE_COLD)
        entry.role = PROF_BODY_COLD;
    else if (site->kind != PROF_SITE_ENTRY)
        return;
    if (!read_site(gathering, site, &entry.code, &entry.function))
        return;
    entry.anchor = entry.code;
    gathering->entries[gathering->entry_count++] = entry;
}

static void list_llvm_entry(struct gathering *gathering, const void *record)
{
    const unsigned char *code;
    __builtin_memcpy(&code, record, sizeof code);
    if (is_code(gathering, code, PROF_PROBE_SIZE))
        gathering->entries[gathering->entry_count++] =
            (struct entry){.code = prof_after_preamble(code)};
}

static void sift_down(struct entry *entries, size_t parent, size_t count)
{
    struct entry moving = entries[parent];
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        if (child + 1 < count && entries[child + 1].code > entries[child].code)
            child++;
        if (entries[child].code <= moving.code)
            break;
        entries[parent] = entries[child];
    }
    entries[parent] = moving;
}

/* A heapsort, because qsort calls malloc. */
static void sort_entries(struct entry *entries, size_t count)
{
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(entries, parent, count);
    while (count > 1) {
        struct entry greatest = entries[0];
        entries[0] = entries[--count];
        entries[count] = greatest;
        sift_down(entries, 0, count);
    }
}

/* The closest entry at or before the code, or null. */
static struct entry *entry_before(const struct gathering *gathering, const unsigned char *code)
{
    size_t low = 0, high = gathering->entry_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (gathering->entries[middle].code <= code)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &gathering->entries[low - 1] : NULL;
}

static void name_llvm_entry(struct gathering *gathering, const void *record)
{
    const struct prof_site *site = record;
    const unsigned char *code;
    uint32_t function;
    if (site->kind != PROF_SITE_LLVM_BODY || !read_site(gathering, site, &code, &function))
        return;
    struct entry *entry = entry_before(gathering, code);
    if (entry && (!entry->anchor || code < entry->anchor)) {
        entry->anchor = code;
        entry->function = function;
    }
}

static bool add_patch(struct gathering *gathering, const unsigned char *code, uint32_t function,
                      enum prof_patch_form form, enum prof_patch_target target)
{
    struct prof_sites *sites = gathering->sites;
    if (!prof_patch_is_dormant(code, form))
        return false;
    sites->patches[sites->patch_count++] = (struct prof_patch){
        .code = (unsigned char *)code, .function = function, .form = form, .target = target};
    return true;
}

/* Without the probe, the callee is taken for a later call from the same caller. */
static void add_tail(struct gathering *gathering, const unsigned char *code, uint32_t function,
                     enum prof_patch_form form)
{
    const unsigned char *jump = code + (form == PROF_PATCH_SLED ? PROF_SLED_SIZE : PROF_PROBE_SIZE);
    enum prof_jump_form kind =
        is_code(gathering, jump, 2) ? prof_jump_form(jump) : PROF_JUMP_DELICATE;
    static const enum prof_patch_target targets[] = {[PROF_JUMP_DIRECT] = PROF_TARGET_DIRECT_TAIL,
                                                     [PROF_JUMP_SIMPLE] = PROF_TARGET_SIMPLE_TAIL,
                                                     [PROF_JUMP_OTHER] = PROF_TARGET_TAIL};
    if (kind == PROF_JUMP_DELICATE || !add_patch(gathering, code, function, form, targets[kind]))
        gathering->sites->probed[function].hides_tail_calls = true;
}

static void add_body(struct gathering *gathering, const unsigned char *code, uint32_t function,
                     enum prof_body_role role)
{
    struct prof_sites *sites = gathering->sites;
    struct prof_probed *probed = &sites->probed[function];
    bool is_entry = role == PROF_BODY_FUNCTION || role == PROF_BODY_PART;
    if (prof_body_at(code))
        return;
    if (role != PROF_BODY_COLD && !add_patch(gathering, code, function, PROF_PATCH_ENTRY,
                                             is_entry ? PROF_TARGET_ENTRY : PROF_TARGET_SOURCE)) {
        sites->altered_count++;
        probed->hides_entries |= is_entry;
        return;
    }
    if (!prof_body_add(code, probed, role))
        gathering->lacks_memory = true;
    if (role == PROF_BODY_FUNCTION)
        probed->flags |= PROF_PROBED_MACHINE;
}

static struct prof_body *host_of(const struct gathering *gathering, const unsigned char *code)
{
    const struct entry *host = entry_before(gathering, code);
    return host ? prof_body_at(host->code) : NULL;
}

static void add_source(struct gathering *gathering, const unsigned char *code, uint32_t function)
{
    struct prof_sites *sites = gathering->sites;
    sites->probed[function].flags |= PROF_PROBED_SOURCE;
    add_body(gathering, code, function, PROF_BODY_SOURCE);
    struct prof_body *host = host_of(gathering, code);
    if (!host)
        return;
    host->probed->holds_marks |= sites->probed[function].flags & PROF_PROBED_MARK;
    if (host->probed->index == function)
        host->has_event = true;
    else
        sites->lodgings[sites->lodging_count++] =
            (struct prof_lodging){.guest = function, .host = host->probed->index};
}

static void add_mark(struct gathering *gathering, const unsigned char *code, uint32_t mark)
{
    add_body(gathering, code, mark, PROF_BODY_MARK);
    struct prof_body *host = host_of(gathering, code);
    if (host)
        host->probed->holds_marks = true;
}

static void add_own_site(struct gathering *gathering, const void *record)
{
    const struct prof_site *site = record;
    const unsigned char *code;
    uint32_t function;
    if (!read_site(gathering, site, &code, &function))
        return;
    if (site->kind == PROF_SITE_RETURN)
        add_patch(gathering, code, function, PROF_PATCH_RETURN, PROF_TARGET_RETURN);
    else if (site->kind == PROF_SITE_LEAVE)
        add_patch(gathering, code, function, PROF_PATCH_CALL, PROF_TARGET_LEAVE);
    else if (site->kind == PROF_SITE_RESUME)
        add_patch(gathering, code, function, PROF_PATCH_CALL, PROF_TARGET_RESUME);
    else if (site->kind == PROF_SITE_TAIL)
        add_tail(gathering, code, function, PROF_PATCH_CALL);
    else if (site->kind == PROF_SITE_SOURCE)
        add_source(gathering, code, function);
    else if (site->kind == PROF_SITE_MARK)
        add_mark(gathering, code, function);
    else if (site->kind == PROF_SITE_PRESERVE_ALL)
        gathering->sites->probed[function].preserves_all = true;
    else if (site->kind == PROF_SITE_HIDDEN_TAIL)
        gathering->sites->probed[function].hides_tail_calls = true;
}

static void add_llvm_exit(struct gathering *gathering, const void *record)
{
    struct llvm_exit exit;
    __builtin_memcpy(&exit, record, sizeof exit);
    const unsigned char *code = (const unsigned char *)record + exit.code;
    const unsigned char *start =
        (const unsigned char *)record + offsetof(struct llvm_exit, function) + exit.function;
    if (!is_code(gathering, code, PROF_SLED_SIZE) || !is_code(gathering, start, PROF_PROBE_SIZE))
        return;
    const struct prof_body *body = prof_body_at(prof_after_preamble(start));
    if (body && exit.kind == LLVM_RETURN)
        add_patch(gathering, code, body->probed->index, PROF_PATCH_RETURN, PROF_TARGET_RETURN);
    else if (body && exit.kind == LLVM_TAIL)
        add_tail(gathering, code, body->probed->index, PROF_PATCH_SLED);
}

static void prefer_lean_targets(struct prof_sites *sites)
{
    for (size_t index = 0; index < sites->patch_count; index++) {
        struct prof_patch *patch = &sites->patches[index];
        if (sites->probed[patch->function].preserves_all)
            continue;
        if (patch->target == PROF_TARGET_RETURN)
            patch->target = PROF_TARGET_LEAN_RETURN;
        if (patch->target == PROF_TARGET_ENTRY)
            patch->target = PROF_TARGET_LEAN_ENTRY;
    }
}

static bool read_tables(struct gathering *gathering)
{
    each_record(gathering, PROF_SECTION_SITES, sizeof(struct prof_site), list_own_entry);
    each_record(gathering, PROF_SECTION_LLVM_ENTRIES, sizeof(uintptr_t), list_llvm_entry);
    sort_entries(gathering->entries, gathering->entry_count);
    each_record(gathering, PROF_SECTION_SITES, sizeof(struct prof_site), name_llvm_entry);
    for (size_t index = 0; index < gathering->entry_count; index++) {
        const struct entry *entry = &gathering->entries[index];
        if (entry->anchor)
            add_body(gathering, entry->code, entry->function, entry->role);
    }
    each_record(gathering, PROF_SECTION_SITES, sizeof(struct prof_site), add_own_site);
    each_record(gathering, PROF_SECTION_LLVM_EXITS, sizeof(struct llvm_exit), add_llvm_exit);
    prefer_lean_targets(gathering->sites);
    return !gathering->lacks_memory;
}

static bool describe_functions(const struct prof_image *image, struct prof_sites *sites)
{
    size_t count = image->function_count;
    struct prof_probed *probed = sites->probed;
    if (!probed && !(probed = prof_allocate(count * sizeof *probed + 1)))
        return false;
    for (size_t index = 0; index < count; index++) {
        const struct prof_function *function = &image->module->functions[index];
        probed[index] = (struct prof_probed){
            .function = function,
            .module = image->number,
            .index = (uint32_t)index,
            .flags = function->flags & PROF_FUNCTION_MARK ? PROF_PROBED_MARK : 0,
        };
    }
    sites->probed = probed;
    return true;
}

const char *prof_sites_gather(const struct prof_image *image, struct prof_sites *sites)
{
    sites->gathered = true;
    if (!describe_functions(image, sites))
        return no_memory;
    struct gathering gathering = {.image = image, .sites = sites};
    const char *error = prof_sections_find(image, gathering.sections);
    size_t own = gathering.sections[PROF_SECTION_SITES].size / sizeof(struct prof_site);
    if (error || !own)
        return error;

    size_t entries = own + gathering.sections[PROF_SECTION_LLVM_ENTRIES].size / sizeof(uintptr_t);
    size_t patches =
        entries + gathering.sections[PROF_SECTION_LLVM_EXITS].size / sizeof(struct llvm_exit);
    sites->mapped_size = patches * sizeof(struct prof_patch) + own * sizeof(struct prof_lodging);
    sites->patches = prof_map(sites->mapped_size);
    if (!sites->patches)
        return no_memory;
    sites->lodgings = (struct prof_lodging *)(sites->patches + patches);
    gathering.entries = prof_map(entries * sizeof(struct entry));
    if (!gathering.entries)
        return no_memory;
    bool complete = read_tables(&gathering);
    prof_unmap(gathering.entries, entries * sizeof(struct entry));
    if (!complete)
        prof_sites_release(image, sites);
    sites->gathered = true;
    return complete ? NULL : no_memory;
}

void prof_sites_release(const struct prof_image *image, struct prof_sites *sites)
{
    prof_bodies_remove(image->number);
    if (sites->patches)
        prof_unmap(sites->patches, sites->mapped_size);
    for (size_t index = 0; sites->probed && index < image->function_count; index++) {
        sites->probed[index].function = NULL;
        sites->probed[index].flags &= PROF_PROBED_MARK;
    }
    *sites = (struct prof_sites){.probed = sites->probed, .reported = sites->reported};
}
