#include "trace/events/definition.h"

#include "base/text.h"
#include "trace/buffers/thread.h"
#include "trace/options/span.h"

enum {
    PAGE_ENTRIES = 2048,
    BUCKET_COUNT = 1 << 14,
    NAME_LIMIT = 4000,
    ARGUMENTS_SIZE = (PROF_TRACE_VALUE_LIMIT + 1) * sizeof(struct prof_argument),
};

struct component {
    struct component *next;
    const char *name;
    uint32_t count;
};

static struct prof_definition *first_page[PAGE_ENTRIES];
static struct prof_definition **later_pages[PROF_TRACE_ID_LIMIT / PAGE_ENTRIES];
static struct prof_definition *buckets[BUCKET_COUNT];
static _Atomic uint32_t count;
static uint32_t next_counter = PROF_COUNTER_FIRST_FREE;
static struct component *components;

static struct prof_definition **slot_of(uint32_t id)
{
    return &(id < PAGE_ENTRIES ? first_page : later_pages[id / PAGE_ENTRIES])[id % PAGE_ENTRIES];
}

struct prof_definition *prof_definition(uint32_t id)
{
    return id <= PROF_LOAD(count) ? *slot_of(id) : NULL;
}

uint32_t prof_definition_count(void)
{
    return PROF_LOAD(count);
}

static void list_arguments(const char *format, struct prof_argument *argument)
{
    const struct prof_argument *end = argument + PROF_TRACE_VALUE_LIMIT;
    while (format && *format) {
        struct prof_conversion how;
        if (*format++ != '%' || !(format = prof_scan_conversion(format, &how)))
            continue;
        int stars = (how.width == PROF_FIELD_STAR) + (how.precision == PROF_FIELD_STAR);
        if (end - argument <= stars)
            break;
        while (stars--)
            *argument++ = (struct prof_argument){.letter = '*'};
        if (how.letter != '%')
            *argument++ = (struct prof_argument){how.letter, how.size, (int16_t)how.precision};
    }
    argument->letter = 0;
}

void prof_define_lasting(struct prof_definition *definition)
{
    enum prof_trace_subject subject = definition->label.subject;
    definition->counter = subject == PROF_TRACE_MARK ? PROF_COUNTER_MARKS : PROF_COUNTER_METHODS;
    if (subject == PROF_TRACE_TRACEPOINT) {
        definition->counter = next_counter++;
        list_arguments(definition->label.text, definition->arguments);
    }
    definition->id = PROF_LOAD(count) + 1;
    *slot_of(definition->id) = definition;
    PROF_STORE(count, definition->id);
}

static size_t kept_length(const char *text)
{
    size_t length = prof_length(text);
    return length < NAME_LIMIT ? length : NAME_LIMIT;
}

static bool is_kept_form(const char *kept, const char *text)
{
    size_t length = kept_length(text);
    return prof_length(kept) == length && prof_equal_bytes(kept, text, length);
}

static const char *keep(char **space, const char *text)
{
    char *kept = *space;
    size_t length = kept_length(text);
    prof_copy(kept, text, length);
    *space += length + 1;
    return kept;
}

static bool is_same(const struct prof_definition *known, const struct prof_definition *model)
{
    return known->label.subject == model->label.subject && known->line == model->line &&
           known->level == model->level && is_kept_form(known->linkage, model->linkage) &&
           is_kept_form(known->label.text, model->label.text) &&
           is_kept_form(known->file, model->file) && is_kept_form(known->group, model->group) &&
           is_kept_form(known->library, model->library) &&
           is_kept_form(known->label.component, model->label.component);
}

static struct prof_definition **bucket_of(const struct prof_definition *model)
{
    uint32_t hash = model->line;
    for (const char *text = *model->linkage ? model->linkage : model->label.text; *text; text++)
        hash = hash * 31 + (unsigned char)*text;
    return &buckets[hash % BUCKET_COUNT];
}

static bool give_number(struct prof_trace_label *label)
{
    struct component *component = components;
    while (component && !prof_span_is(prof_span_of(component->name), label->component))
        component = component->next;
    if (!component) {
        if (!(component = prof_allocate(sizeof *component)))
            return false;
        *component = (struct component){components, label->component, 0};
        components = component;
    }
    label->number = component->count++;
    return true;
}

static struct prof_definition *copy_of(const struct prof_definition *model)
{
    size_t arguments_size = model->label.subject == PROF_TRACE_TRACEPOINT ? ARGUMENTS_SIZE : 0;
    size_t size = kept_length(model->label.component) + 1 + kept_length(model->label.text) + 1 +
                  kept_length(model->group) + 1 + kept_length(model->linkage) + 1 +
                  kept_length(model->file) + 1 + kept_length(model->library) + 1;
    struct prof_definition *copy = prof_allocate(sizeof *copy + arguments_size + size);
    if (!copy)
        return NULL;
    copy->arguments = (struct prof_argument *)(copy + 1);
    char *space = (char *)copy->arguments + arguments_size;
    copy->label.subject = model->label.subject;
    copy->label.component = keep(&space, model->label.component);
    copy->label.text = keep(&space, model->label.text);
    copy->group = keep(&space, model->group);
    copy->linkage = keep(&space, model->linkage);
    copy->file = keep(&space, model->file);
    copy->library = keep(&space, model->library);
    copy->flags = model->flags;
    copy->line = model->line;
    copy->level = model->level;
    return copy;
}

static bool has_room(bool is_tracepoint)
{
    uint32_t id = PROF_LOAD(count) + 1;
    if (id == PROF_TRACE_ID_LIMIT || (is_tracepoint && next_counter == PROF_TRACE_COUNTER_LIMIT))
        return false;
    struct prof_definition ***page = &later_pages[id / PAGE_ENTRIES];
    if (id >= PAGE_ENTRIES && !*page)
        *page = prof_map(sizeof first_page);
    return id < PAGE_ENTRIES || *page;
}

struct prof_definition *prof_define(const struct prof_definition *model)
{
    struct prof_definition **bucket = bucket_of(model);
    for (struct prof_definition *known = *bucket; known; known = known->next_in_bucket)
        if (is_same(known, model))
            return known;

    bool is_tracepoint = model->label.subject == PROF_TRACE_TRACEPOINT;
    struct prof_definition *definition = has_room(is_tracepoint) ? copy_of(model) : NULL;
    if (!definition || (is_tracepoint && !give_number(&definition->label)))
        return NULL;
    definition->next_in_bucket = *bucket;
    *bucket = definition;
    prof_define_lasting(definition);
    return definition;
}
