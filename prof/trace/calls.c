#include "trace/calls.h"

#include <string.h>

/* How far down an exit looks for its entry. In a sound trace that is on top. */
enum { SEARCH_DEPTH = 16 };

struct stack {
    LIST(struct trace_frame) frames;
    int64_t last_time;     /* of the thread's latest event */
    int64_t unknown_since; /* from when calls without entries may have been open */
    bool begun;
    bool in_outline;
};

struct walk {
    const struct trace *trace;
    struct trace_window window;
    const struct call_visitor *visitor;
    struct stack *stacks;
};

static struct trace_frame *top_of(const struct stack *stack)
{
    return stack->frames.count ? &stack->frames.items[stack->frames.count - 1] : NULL;
}

static int64_t report(const struct walk *walk, struct trace_span *span)
{
    const struct trace_frame *frame = &span->frames[span->depth];
    if (span->end < walk->window.from)
        return 0;
    span->is_call = !span->lacks_entry && !frame->switched_in && frame->start >= walk->window.from;
    span->is_whole &= span->is_call;
    span->start = frame->start > walk->window.from ? frame->start : walk->window.from;
    if (span->end < span->start)
        span->end = span->start;
    walk->visitor->span(span, walk->visitor->context);
    return span->end - span->start;
}

/* `leaving` is NULL if the end was not seen. */
static void pop(struct walk *walk, uint32_t thread, int64_t time, const struct trace_event *leaving)
{
    struct stack *stack = &walk->stacks[thread];
    struct trace_span span = {.thread = thread,
                              .frames = stack->frames.items,
                              .depth = --stack->frames.count,
                              .end = time,
                              .is_whole = leaving && leaving->kind == PROF_TRACE_EXIT};
    if (leaving)
        span.result = leaving->words;
    int64_t duration = report(walk, &span);
    free((void *)span.frames[span.depth].arguments.next);
    if (span.depth)
        top_of(stack)->callee_time += duration;
}

static void open_call(struct walk *walk, const struct trace_event *event)
{
    struct trace_frame *frame = LIST_APPEND(&walk->stacks[event->thread].frames);
    frame->definition = event->definition;
    frame->start = event->time;
    frame->switched_in = event->kind == PROF_TRACE_SWITCH_IN;
    size_t count = event->words.count;
    if (!count || !walk->visitor->keeps_arguments)
        return;
    uint64_t *copy = allocate(count, sizeof *copy);
    memcpy(copy, event->words.next, count * sizeof *copy);
    frame->arguments = (struct prof_trace_words){copy, count};
}

static void close_call(struct walk *walk, const struct trace_event *event)
{
    struct stack *stack = &walk->stacks[event->thread];
    struct trace_frame *top = top_of(stack);
    if (!top) {
        struct trace_frame frame = {.definition = event->definition, .start = stack->unknown_since};
        report(walk, &(struct trace_span){.thread = event->thread,
                                          .frames = &frame,
                                          .end = event->time,
                                          .lacks_entry = true,
                                          .result = event->words});
        return;
    }
    if (top->unseen_callees) {
        top->unseen_callees--;
        return;
    }
    for (size_t above = 0; above < SEARCH_DEPTH && above < stack->frames.count; above++) {
        if ((top - above)->definition != event->definition)
            continue;
        while (above--)
            pop(walk, event->thread, event->time, NULL);
        pop(walk, event->thread, event->time, event);
        return;
    }
}

static void pass_time(const struct walk *walk, struct stack *stack, int64_t time)
{
    int64_t from = stack->last_time > walk->window.from ? stack->last_time : walk->window.from;
    if (stack->in_outline && stack->frames.count && time > from)
        stack->frames.items[stack->frames.count - 1].overwritten_time += time - from;
}

static void cross_gap(struct walk *walk, const struct trace_event *event)
{
    struct stack *stack = &walk->stacks[event->thread];
    if (event->words.next[PROF_TRACE_GAP_OUTLINE])
        stack->in_outline = event->words.next[PROF_TRACE_GAP_OUTLINE] == PROF_TRACE_OUTLINE_BEGINS;
    uint64_t closed = event->words.next[PROF_TRACE_GAP_CLOSED];
    struct trace_frame *top;
    while ((top = top_of(stack)) && closed > top->unseen_callees) {
        closed -= top->unseen_callees + 1;
        pop(walk, event->thread, stack->last_time, NULL);
    }
    if (top)
        top->unseen_callees += event->words.next[PROF_TRACE_GAP_OPENED] - closed;
    else if (closed || event->words.next[PROF_TRACE_GAP_OPENED])
        stack->unknown_since = event->time;
}

static void step(const struct trace_event *event, void *context)
{
    struct walk *walk = context;
    struct stack *stack = &walk->stacks[event->thread];
    bool is_call = prof_trace_opens(event->kind) || prof_trace_closes(event->kind);
    if (!is_call && walk->visitor->other && event->time >= walk->window.from)
        walk->visitor->other(event, walk->visitor->context);
    /* A call in both buffers must count once. */
    if (event->shared && walk->trace->has_own_calls)
        return;
    if (!stack->begun)
        stack->unknown_since = event->time;
    stack->begun = true;
    pass_time(walk, stack, event->time);
    if (prof_trace_opens(event->kind))
        open_call(walk, event);
    else if (prof_trace_closes(event->kind))
        close_call(walk, event);
    else if (event->kind == PROF_TRACE_GAP)
        cross_gap(walk, event);
    stack->last_time = event->time;
}

void trace_visit_calls(struct trace *trace, struct trace_window window,
                       const struct call_visitor *visitor)
{
    struct walk walk = {trace, window, visitor,
                        allocate(trace->threads.count, sizeof *walk.stacks)};
    trace_merge(trace, window.to, step, &walk);
    int64_t end = trace_duration(trace) < window.to ? trace_duration(trace) : window.to;
    for (uint32_t thread = 0; thread < trace->threads.count; thread++) {
        pass_time(&walk, &walk.stacks[thread], end);
        while (walk.stacks[thread].frames.count)
            pop(&walk, thread, end, NULL);
        free(walk.stacks[thread].frames.items);
    }
    free(walk.stacks);
}
