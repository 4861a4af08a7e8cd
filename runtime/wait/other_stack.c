#include "wait/other_stack.h"

#include "arch/machine.h"
#include "arch/system.h"
#include "stacks/capture.h"

/* Most stacks fit, so that even a brief wait lasts until all has been copied. */
enum { COPY_SIZE = 3 * PROF_PAGE_SIZE };

static struct {
    int thread;
    uint64_t cpu_time;
    bool has_run;
    uintptr_t copy[COPY_SIZE / sizeof(uintptr_t)];
} source;

static bool move(struct prof_window *window, uintptr_t address)
{
    uintptr_t low = address & -(uintptr_t)PROF_PAGE_SIZE;
    size_t size = prof_copy_safely(source.copy, low, sizeof source.copy);
    source.has_run |=
        prof_read_clock(prof_thread_clock(source.thread, PROF_EXACT_TIME)) != source.cpu_time;
    window->low = low;
    window->high = source.has_run ? low : low + size;
    window->shift = (uintptr_t)source.copy - low;
    return address < window->high;
}

static void stand_at(struct prof_unwinder *unwinder, const struct prof_blocked_call *call)
{
    unwinder->registers[PROF_REGISTER_STACK] = call->stack;
    unwinder->registers[PROF_REGISTER_ADDRESS] = call->address;
    unwinder->known = 1U << PROF_REGISTER_STACK | 1U << PROF_REGISTER_ADDRESS;
    unwinder->interrupted = true;
    if (call->number < 0)
        return;
    unwinder->registers[PROF_REGISTER_ADDRESS] -= PROF_SYSTEM_CALL_SIZE;
    for (size_t index = 0; index < PROF_SYSTEM_CALL_ARGUMENTS; index++) {
        unwinder->registers[prof_system_call_registers[index]] = call->arguments[index];
        unwinder->known |= 1U << prof_system_call_registers[index];
    }
}

uint32_t prof_capture_blocked(int thread, uint64_t cpu_time, const struct prof_blocked_call *call)
{
    static struct prof_capture capture;
    source.thread = thread;
    source.cpu_time = cpu_time;
    source.has_run = false;
    struct prof_unwinder unwinder;
    unwinder.window.move = move;
    move(&unwinder.window, call->stack);
    if (source.has_run)
        return 0;
    stand_at(&unwinder, call);
    prof_unwind_start(&unwinder);
    prof_capture_begin(&capture);
    prof_capture_follow(&capture, &unwinder, PROF_DEPTH_LIMIT);
    return source.has_run ? 0 : prof_capture_intern(&capture);
}
