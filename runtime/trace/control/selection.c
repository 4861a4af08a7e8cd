#include "trace/control/selection.h"

#include "base/message.h"
#include "core/image.h"
#include "trace/events/observer.h"
#include "trace/events/point.h"
#include "trace/events/trigger.h"

static const struct prof_point_identity entry_point = {"mt", "entry", 0, PROF_METHOD_LEVEL};
static const struct prof_point_identity exit_point = {"mt", "exit", 1, PROF_METHOD_LEVEL};
static const struct prof_point_identity mark_point = {"mark", "mark", 0, PROF_METHOD_LEVEL};
static const struct prof_point_identity scope_end_point = {"mark", "mark", 1, PROF_METHOD_LEVEL};

/* What the options ask of one definition; the pairs are as there. */
struct wishes {
    unsigned destinations[2];
    uint64_t triggers[2];
    bool values;
};

static bool observing;
static bool keeps_stacks;
static bool has_followed_calls;

static const char *text_of(const prof_reference *reference)
{
    return *reference ? prof_follow(reference) : "";
}

static void add_point(const struct prof_trace_options *options,
                      const struct prof_point_identity *point, struct wishes *wishes, int end)
{
    wishes->destinations[end] = prof_trace_options_destinations(options, point);
    for (size_t i = 0; i < options->trigger_count; i++)
        if (options->triggers[i].kind == PROF_TRIGGER_SELECTOR &&
            prof_selector_matches(&options->triggers[i].selector, point))
            wishes->triggers[end] |= UINT64_C(1) << i;
}

static bool is_empty(const struct wishes *wishes)
{
    return !(wishes->destinations[0] | wishes->destinations[1] | wishes->triggers[0] |
             wishes->triggers[1]);
}

static void grant(struct prof_definition *definition, const struct wishes *wishes)
{
    for (int end = 0; end < 2; end++) {
        PROF_STORE(definition->destinations[end], (uint8_t)wishes->destinations[end]);
        PROF_STORE(definition->triggers[end], wishes->triggers[end]);
        if (wishes->destinations[end] & PROF_TO_COUNT)
            definition->counted = true;
    }
    PROF_STORE(definition->shows_values, wishes->values);
}

static struct prof_point_identity identity_of(const struct prof_definition *point)
{
    return (struct prof_point_identity){point->label.component, point->group, point->label.number,
                                        point->level};
}

bool prof_trace_selects_any(const struct prof_selector *selector)
{
    for (uint32_t id = 1; id <= prof_definition_count(); id++) {
        const struct prof_definition *point = prof_definition(id);
        struct prof_point_identity identity = identity_of(point);
        if (point->label.subject == PROF_TRACE_TRACEPOINT &&
            prof_selector_matches(selector, &identity))
            return true;
    }
    return prof_selector_matches(selector, &entry_point) ||
           prof_selector_matches(selector, &exit_point) ||
           prof_selector_matches(selector, &mark_point) ||
           prof_selector_matches(selector, &scope_end_point);
}

static void update_tracepoint(const struct prof_trace_options *options,
                              struct prof_definition *point)
{
    struct wishes wishes = {{0, 0}, {0, 0}, false};
    struct prof_point_identity identity = identity_of(point);
    add_point(options, &identity, &wishes, 0);
    grant(point, &wishes);
}

static bool comes_after(const struct prof_tracepoint *left, const struct prof_tracepoint *right)
{
    const unsigned char *one = (const unsigned char *)text_of(&left->file);
    const unsigned char *other = (const unsigned char *)text_of(&right->file);
    for (; one != other && *one && *one == *other; other++)
        one++;
    return *one != *other ? *one > *other : left->line > right->line;
}

/* By file and line, so that numbers do not depend on the compiler or the linker. A Shell sort. */
static void sort_records(struct prof_tracepoint **records, size_t count)
{
    size_t step = 1;
    while (step < count / 3)
        step = 3 * step + 1;
    for (; step; step /= 3) {
        for (size_t i = step; i < count; i++) {
            struct prof_tracepoint *moving = records[i];
            size_t slot = i;
            for (; slot >= step && comes_after(records[slot - step], moving); slot -= step)
                records[slot] = records[slot - step];
            records[slot] = moving;
        }
    }
}

static void select_record(const struct prof_trace_options *options, struct prof_tracepoint *record)
{
    struct prof_definition model;
    prof_zero(&model, sizeof model);
    model.label = (struct prof_trace_label){PROF_TRACE_TRACEPOINT, 0, text_of(&record->component),
                                            text_of(&record->format)};
    model.group = text_of(&record->group);
    model.file = text_of(&record->file);
    model.linkage = model.library = "";
    model.line = record->line;
    model.level = record->level;
    struct prof_definition *point = prof_define(&model);
    if (!point) {
        prof_note_loss(PROF_LOSS_OTHER, 1, "tracepoints left off, as there was no room for them");
        return;
    }
    update_tracepoint(options, point);
    __atomic_store_n(&record->id, prof_point_is_wanted(point) ? point->id : 0, __ATOMIC_RELEASE);
}

void prof_trace_select_tracepoints(const struct prof_trace_options *options,
                                   const struct prof_module *module)
{
    struct prof_tracepoint *records = module->tracepoints;
    size_t count = (size_t)((struct prof_tracepoint *)module->tracepoints_end - records);
    size_t size = count * sizeof(void *);
    struct prof_tracepoint **sorted = count ? prof_map(size) : NULL;
    for (size_t i = 0; sorted && i < count; i++)
        sorted[i] = &records[i];
    if (sorted)
        sort_records(sorted, count);
    for (size_t i = 0; i < count; i++)
        select_record(options, sorted ? sorted[i] : &records[i]);
    if (sorted)
        prof_unmap(sorted, size);
}

static bool matches_unqualified(const struct prof_pattern *pattern, const char *name,
                                const char *file)
{
    for (; *name; name++)
        if (name[0] == ':' && name[1] == ':' && prof_pattern_matches(pattern, name + 2, file))
            return true;
    return false;
}

static bool names_function(const struct prof_pattern *pattern, const struct prof_function *function)
{
    return prof_pattern_matches(pattern, text_of(&function->qualified), text_of(&function->file)) ||
           prof_equal(pattern->name, text_of(&function->name));
}

bool prof_trace_meets_foreign_probes(const struct prof_pattern *pattern)
{
    for (const struct prof_image *image = prof_images(); image; image = image->next)
        for (size_t i = 0; image->functions && i < image->function_count; i++)
            if ((image->functions[i].flags & PROF_FUNCTION_FOREIGN_PROBES) &&
                names_function(pattern, &image->functions[i]))
                return true;
    return false;
}

static bool try_pattern(struct prof_pattern *pattern, const struct prof_probed *probed)
{
    const struct prof_function *function = probed->function;
    if (!names_function(pattern, function)) {
        if (!pattern->matched && !pattern->lacks_scope)
            pattern->lacks_scope = matches_unqualified(pattern, text_of(&function->qualified),
                                                       text_of(&function->file));
        return false;
    }
    pattern->matched = true;
    pattern->matched_values |= (probed->flags & PROF_PROBED_SOURCE) != 0;
    return true;
}

static bool is_scope(const struct prof_probed *probed)
{
    return probed->function->flags & PROF_FUNCTION_SCOPE;
}

static bool try_trigger(struct prof_trigger *trigger, const struct prof_probed *probed)
{
    bool is_mark = probed->flags & PROF_PROBED_MARK;
    if (trigger->kind == PROF_TRIGGER_SELECTOR)
        return false;
    if ((trigger->kind == PROF_TRIGGER_MARK) == is_mark)
        return try_pattern(&trigger->pattern, probed);
    /* A scope takes the triggers of a call too, by the name that reports give it. */
    struct prof_pattern bare = trigger->pattern;
    if (!is_scope(probed) || !prof_equal_bytes(bare.name, "M.", 2))
        return false;
    bare.name += 2;
    bool matches = try_pattern(&bare, probed);
    trigger->pattern.matched |= matches;
    return matches;
}

static void add_named_triggers(struct prof_trace_options *options, const struct prof_probed *probed,
                               struct wishes *wishes)
{
    for (size_t i = 0; i < options->trigger_count; i++) {
        struct prof_trigger *trigger = &options->triggers[i];
        if (try_trigger(trigger, probed))
            wishes->triggers[trigger->kind == PROF_TRIGGER_SLOW] |= UINT64_C(1) << i;
    }
}

static void add_methods(struct prof_trace_options *options, const struct prof_probed *probed,
                        struct wishes *wishes)
{
    const struct prof_pattern *winner = NULL;
    for (size_t i = 0; i < options->pattern_count; i++)
        if (try_pattern(&options->patterns[i], probed))
            winner = &options->patterns[i];
    if (!winner || winner->excludes)
        return;
    add_point(options, &entry_point, wishes, 0);
    add_point(options, &exit_point, wishes, 1);
    wishes->values = winner->wants_values;
    has_followed_calls |= !is_empty(wishes);
}

bool prof_trace_has_followed_calls(void)
{
    return has_followed_calls;
}

static struct prof_definition *define_probed(const struct prof_probed *probed)
{
    const struct prof_function *function = probed->function;
    const struct prof_image *image = prof_image_at((uintptr_t)function);
    bool is_mark = probed->flags & PROF_PROBED_MARK;
    struct prof_definition model;
    prof_zero(&model, sizeof model);
    model.label = (struct prof_trace_label){is_mark ? PROF_TRACE_MARK : PROF_TRACE_FUNCTION, 0,
                                            is_mark ? "mark" : "mt", text_of(&function->qualified)};
    model.group = is_mark ? mark_point.group : "";
    model.linkage = text_of(&function->name);
    model.file = text_of(&function->file);
    model.library =
        !image || (image->flags & PROF_MODULE_PROGRAM) ? "" : prof_base_name(image->path);
    model.flags = function->flags;
    model.line = function->line;
    model.level = PROF_METHOD_LEVEL;
    return prof_define(&model);
}

static uint32_t flags_for(const struct wishes *wishes, bool holds_back)
{
    unsigned either = wishes->destinations[0] | wishes->destinations[1];
    unsigned both = wishes->destinations[0] & wishes->destinations[1];
    bool has_triggers = wishes->triggers[0] | wishes->triggers[1];
    if (either && either == both && !(either & ~(unsigned)PROF_TO_OWN_BUFFER) && !has_triggers &&
        !holds_back && !(wishes->values && (either & PROF_TO_MAXIMAL)))
        return PROF_TAG_PLAIN;
    uint32_t buffered = holds_back ? PROF_TAG_HELD : PROF_TAG_BUFFERED;
    return (either & PROF_TO_OWN_BUFFER ? buffered : 0) |
           (either & PROF_TO_IPRINT ? PROF_TAG_INDENTS : 0) |
           (has_triggers ? PROF_TAG_TRIGGERS : 0);
}

static uint32_t select_probed(const struct prof_probed *probed, void *context)
{
    struct prof_trace_options *options = context;
    bool is_mark = probed->flags & PROF_PROBED_MARK;
    struct wishes wishes = {{0, 0}, {0, 0}, false};
    add_named_triggers(options, probed, &wishes);
    if (is_mark)
        add_point(options, &mark_point, &wishes, 0);
    else
        add_methods(options, probed, &wishes);
    if (is_scope(probed))
        add_point(options, &scope_end_point, &wishes, 1);

    bool wanted = !is_empty(&wishes) || (keeps_stacks && !is_mark);
    struct prof_definition *definition = wanted || probed->tag ? define_probed(probed) : NULL;
    if (definition)
        grant(definition, &wishes);
    else if (wanted)
        prof_note_loss(PROF_LOSS_OTHER, 1,
                       "functions left untraced, as there was no room for them");
    return wanted && definition ? definition->id << PROF_HEAD_ID_SHIFT |
                                      flags_for(&wishes, options->least_duration != 0)
                                : 0;
}

static bool needs_probes(const struct prof_trace_options *options)
{
    return options->pattern_count || options->trigger_count ||
           prof_trace_options_destinations(options, &mark_point) ||
           prof_trace_options_destinations(options, &scope_end_point);
}

/* A trigger's bit is about to stand for another. */
static void forget_triggers(void)
{
    for (uint32_t id = 1; id <= prof_definition_count(); id++) {
        PROF_STORE(prof_definition(id)->triggers[0], 0);
        PROF_STORE(prof_definition(id)->triggers[1], 0);
    }
}

bool prof_trace_select(const struct prof_trace_options *options)
{
    if (options->requests.clears_triggers)
        forget_triggers();
    prof_triggers_install(options);
    for (uint32_t id = 1; id <= PROF_POINT_COUNT; id++)
        update_tracepoint(options, prof_definition(id));
    for (const struct prof_image *image = prof_images(); image; image = image->next)
        if (image->module)
            prof_trace_select_tracepoints(options, image->module);

    if (!observing && !needs_probes(options))
        return false;
    if (!observing)
        prof_probe_observe(&prof_trace_observer);
    observing = true;
    keeps_stacks = prof_trace_options_use_action(options, PROF_ACTION_STACKTRACE) ||
                   prof_trace_options_use_action(options, PROF_ACTION_THREADDUMP);
    return true;
}

void prof_trace_select_probes(struct prof_trace_options *options)
{
    prof_probe_select(select_probed, options);
}
