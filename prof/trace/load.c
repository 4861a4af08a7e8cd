#include "trace/load.h"

#include "base/number.h"
#include "trace/calls.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct filling {
    struct profile *profile;
    uint32_t first_thread;
    uint32_t *functions; /* for each definition; 0 until it is needed */
    uint32_t statics;    /* their row under -l */
    int64_t without_entry;
    struct map globals; /* node -> the closest global function at or above it */
};

uint32_t trace_add_function(struct profile *profile, const struct trace_definition *definition)
{
    uint32_t module = 0;
    if (*definition->library) {
        const char *name = pool_add(&profile->strings, definition->library);
        module = profile_add_module(profile, &(struct module){.path = name,
                                                              .build_id = profile->empty,
                                                              .scope = name,
                                                              .flags = MODULE_NAMED});
    }
    const char *name = *definition->linkage ? definition->linkage : definition->label.text;
    return profile_source_function(profile, module, name, definition->file, definition->line,
                                   definition->flags & (PROF_FUNCTION_STATIC | PROF_FUNCTION_MARK));
}

static uint32_t function_of(struct filling *filling, const struct trace_definition *definition)
{
    uint32_t *function = &filling->functions[definition->index];
    if (!*function)
        *function = trace_add_function(filling->profile, definition);
    return *function;
}

static bool is_local(const struct trace_definition *definition)
{
    return definition->flags & (PROF_FUNCTION_STATIC | PROF_FUNCTION_MARK);
}

/* A frame's note is its node. They are made late, so that calls before the window leave none. */
static uint32_t node_of(struct filling *filling, const struct trace_span *span, uint32_t root)
{
    size_t known = span->depth + 1;
    while (known && !span->frames[known - 1].note)
        known--;
    for (size_t i = known; i <= span->depth; i++) {
        const struct trace_definition *definition = span->frames[i].definition;
        uint32_t parent = i ? span->frames[i - 1].note : root;
        uint32_t function = function_of(filling, definition);
        uint32_t node = span->frames[i].note =
            tree_child(&filling->profile->tree, parent, function);
        uint32_t global = is_local(definition) ? map_get(&filling->globals, parent, 0) : function;
        *map_at(&filling->globals, node, 0) = global;
    }
    return span->frames[span->depth].note;
}

static void add_overwritten(struct profile *profile, uint32_t parent, int64_t time)
{
    uint32_t function = profile_stand_in(profile, "overwritten");
    uint32_t node = tree_child(&profile->tree, parent, function);
    tree_node(&profile->tree, node)->self.amount += time;
    profile_add_time(profile, rows_of_one(function), (struct weight){.amount = time});
}

static void add_span(const struct trace_span *span, void *context)
{
    struct filling *filling = context;
    struct profile *profile = filling->profile;
    filling->without_entry += span->lacks_entry;
    if (span->lacks_entry)
        return;
    const struct trace_frame *frame = &span->frames[span->depth];
    uint32_t thread = filling->first_thread + span->thread;
    uint32_t function = function_of(filling, frame->definition);
    int64_t self = span->end - span->start - frame->callee_time - frame->overwritten_time;
    uint32_t node = node_of(filling, span, profile->threads.items[thread].root);
    tree_add_calls(&profile->tree, node, span->is_call);
    tree_node(&profile->tree, node)->self.amount += self;
    uint32_t global = map_get(&filling->globals, node, 0);
    profile_add_calls(profile, function, span->is_call);
    /* A trace has no addresses by which -l could find the global function before a static one. */
    bool is_scope = frame->definition->flags & PROF_FUNCTION_MARK;
    bool is_static = is_local(frame->definition) && !(is_scope && global);
    if (is_static && !filling->statics)
        filling->statics = profile_stand_in(profile, "static functions");
    uint32_t row = global ? global : function;
    struct rows rows = {{[RULE_CALLER] = row,
                         [RULE_SELF] = function,
                         [RULE_NEIGHBOUR] = is_static ? filling->statics : row}};
    profile_add_time(profile, rows, (struct weight){.amount = self});
    profile->threads.items[thread].time += self + frame->overwritten_time;
    if (frame->overwritten_time)
        add_overwritten(profile, node, frame->overwritten_time);
    if (profile->selection.timeline)
        timeline_add(
            &profile->timeline,
            (struct timed_call){thread, function, (uint32_t)span->depth, span->start, span->end});
}

void trace_fill_profile(struct trace *trace, struct trace_window window, struct profile *profile)
{
    struct process *process = profile_add_process(profile, trace->files.items[0].name);
    process->program = pool_add(&profile->strings, trace->program);
    process->reason = pool_add(&profile->strings, trace->reason);
    process->pid = trace->pid;
    process->start = trace->start_time;
    process->duration = trace_duration(trace);
    process->clock = PROF_CLOCK_WALL;
    process->threads_seen = trace->threads.count;
    process->recording = PROF_RECORDED_TREE;
    profile->recorded |= PROF_RECORDED_TREE;

    struct filling filling = {profile, (uint32_t)profile->threads.count,
                              .functions = allocate(trace->definitions.count, sizeof(uint32_t))};
    for (size_t i = 0; i < trace->threads.count; i++) {
        struct trace_thread *thread = &trace->threads.items[i];
        uint32_t index = profile_add_thread(profile, i + 1, thread->id, thread->name);
        thread->selected = profile->threads.items[index].selected;
    }
    trace_visit_calls(trace, window, &(struct call_visitor){.span = add_span, .context = &filling});
    free(filling.functions);
    map_free(&filling.globals);
    if (filling.without_entry)
        profile_add_loss(profile, PROF_LOSS_OTHER, filling.without_entry,
                         "calls began before the trace does, so their callees appear as roots");
}

/* A process that could no longer create files has added its snap to its profile. */
static FILE *open_trace(const char *path)
{
    FILE *file = fopen(path, "rbe");
    part_list parts = {0};
    if (file && fseek(file, 0, SEEK_SET) == 0)
        parts_find(&parts, path, file);
    const struct part *last = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i].is_trace && last)
            print_warning("%s: the trace at byte %" PRIu64 " is skipped for a later one", path,
                          last->offset);
        last = parts.items[i].is_trace ? &parts.items[i] : last;
    }
    if (last) {
        FILE *whole = file;
        file = part_open(last, whole);
        fclose(whole);
    }
    parts_free(&parts);
    return file;
}

static bool add_path(struct opened_trace *opened, const char *path, struct error *error)
{
    FILE *file = open_trace(path);
    if (!file)
        return FAIL(error, "%s: %s", path, strerror(errno));
    *LIST_APPEND(&opened->streams) = file;
    return trace_add_file(&opened->trace, path, file, error) ||
           FAIL(error, "%s: %s", path, error->text);
}

static bool add_generations(struct opened_trace *opened, const struct trace_reading *reading,
                            const char *threads, struct error *error)
{
    bool is_first =
        reading->first && strcmp(opened->trace.files.items[0].name, reading->first) == 0;
    for (size_t i = 0; is_first && i < reading->generations.count; i++)
        if (!add_path(opened, reading->generations.items[i], error))
            return false;
    if (!trace_settle(&opened->trace, threads, error))
        return false;
    if (reading->window.from > trace_duration(&opened->trace))
        print_warning("the window starts after the trace, which lasts %.9f s",
                      seconds_of(trace_duration(&opened->trace)));
    return true;
}

bool trace_open(struct opened_trace *opened, const struct trace_reading *reading,
                const char *threads, struct error *error)
{
    return add_path(opened, reading->first, error) &&
           add_generations(opened, reading, threads, error);
}

void trace_close(struct opened_trace *opened)
{
    trace_free(&opened->trace);
    for (size_t i = 0; i < opened->streams.count; i++)
        fclose(opened->streams.items[i]);
    free((void *)opened->streams.items);
}

bool is_trace(const unsigned char *head, size_t size)
{
    return container_kind(head, size) == PROF_FILE_TRACE;
}

bool read_trace(struct loader *loader, const char *path, FILE *file, struct error *error)
{
    const struct trace_reading *reading = loader->options->trace;
    struct opened_trace opened = {0};
    bool read = trace_add_file(&opened.trace, path, file, error) &&
                add_generations(&opened, reading, NULL, error);
    if (read)
        trace_fill_profile(&opened.trace, reading->window, loader->profile);
    trace_close(&opened);
    return read;
}
