#include "trace/dumps/dump.h"

#include "base/lock.h"
#include "core/thread.h"
#include "heap/heap.h"
#include "trace/events/point.h"
#include "trace/files/report.h"

struct frame {
    const char *name;
    const char *file;
    unsigned line;
};

typedef void frame_visitor(unsigned index, struct frame frame, void *context);

static const char *text_of(const prof_reference *reference)
{
    return *reference ? prof_follow(reference) : "?";
}

static struct frame frame_of(const struct prof_probed *probed)
{
    const struct prof_function *function = probed->function;
    if (!function)
        return (struct frame){"<unloaded>", "?", 0};
    return (struct frame){text_of(&function->qualified), text_of(&function->file), function->line};
}

/* Needs the lock, which keeps modules loaded. Marks are left out. */
static void visit_stack(const struct prof_dump *dump, const struct prof_thread *thread,
                        frame_visitor *visit, void *context)
{
    const struct prof_probed *stack[2 * PROF_STACK_DEPTH_LIMIT];
    size_t count = prof_probe_stack(thread, stack, 2 * dump->stack_depth);
    unsigned index = 0;
    for (size_t i = 0; i < count && index < dump->stack_depth; i++)
        if (!(stack[i]->flags & PROF_PROBED_MARK))
            visit(index++, frame_of(stack[i]), context);
}

static void trace_frame(unsigned index, struct frame frame, void *unused)
{
    (void)unused;
    prof_runtime_point_to(PROF_TO_PRINT | PROF_TO_MAXIMAL, PROF_POINT_FRAME, index, frame.name,
                          frame.file, frame.line);
}

static void trace_own_stack(void *dump)
{
    if (prof_local.thread)
        visit_stack(dump, prof_local.thread, trace_frame, NULL);
}

void prof_dump_own_stack(struct prof_dump *dump)
{
    prof_run_locked(trace_own_stack, dump);
}

static void write_frame(unsigned index, struct frame frame, void *report)
{
    prof_report_line(report, "    #%u %s at %s:%u", index, frame.name, frame.file, frame.line);
}

static void write_threads(void *argument)
{
    const struct prof_dump *dump = argument;
    struct prof_report report;
    if (!prof_report_open_dump(&report, "Threads", "txt"))
        return;
    prof_report_line(&report, "Stacks on %s", dump->reason);
    prof_threads_drop_vanished();
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        if (!thread->local)
            continue;
        prof_thread_refresh(thread);
        prof_report_write(&report, "\n", 1);
        prof_report_line(&report, "Thread %d \"%s\"%s", thread->id, thread->name,
                         thread == prof_local.thread ? " (fired the trigger)" : "");
        visit_stack(dump, thread, write_frame, &report);
    }
    prof_report_close(&report);
}

void prof_dump_threads(struct prof_dump *dump)
{
    prof_run_locked(write_threads, dump);
}

struct heap_listing {
    struct prof_report report;
    size_t stack_depth;
    uint64_t allocations, bytes;
};

static void write_site(const struct prof_heap_site *site, void *context)
{
    struct heap_listing *listing = context;
    listing->allocations += site->live_allocations;
    listing->bytes += site->live_bytes;
    prof_report_write(&listing->report, "\n", 1);
    prof_report_line(&listing->report, "%lu bytes in %lu allocations of %s", site->live_bytes,
                     site->live_allocations, site->type ? site->type : "<unknown type>");
    for (unsigned i = 0; i < site->depth && i < listing->stack_depth; i++)
        write_frame(i, frame_of(site->stack[i]), &listing->report);
}

static void write_heap(void *argument)
{
    const struct prof_dump *dump = argument;
    struct heap_listing listing;
    listing.stack_depth = dump->stack_depth;
    listing.allocations = listing.bytes = 0;
    struct prof_report *report = &listing.report;
    if (!prof_report_open_dump(report, "Heap", "txt"))
        return;
    prof_report_line(report, "Live allocations on %s", dump->reason);
    bool recorded = prof_heap_each_live(write_site, &listing);
    prof_report_write(report, "\n", 1);
    if (recorded)
        prof_report_line(report, "Total: %lu bytes in %lu allocations", listing.bytes,
                         listing.allocations);
    else
        prof_report_line(report, "Allocations were not being recorded: run with PROFOPTS=alloc.");
    prof_report_close(report);
}

void prof_dump_heap(struct prof_dump *dump)
{
    prof_run_locked(write_heap, dump);
}
