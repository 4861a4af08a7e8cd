#include "stacks/capture.h"

#include "arch/machine.h"
#include "base/memory.h"
#include "stacks/marks.h"

enum { FIRST_CAPACITY = 64, LARGE_CAPACITY = 4096, GROWTH = 4 };

/* The build gathers the code of libprofrt.a between these. libprofrt.so has none. */
extern const char runtime_start[] __asm__("__start_profpass_text") __attribute__((weak));
extern const char runtime_end[] __asm__("__stop_profpass_text") __attribute__((weak));

struct prof_location prof_unwinder_location(const struct prof_unwinder *unwinder)
{
    const struct prof_image *image = unwinder->image;
    return (struct prof_location){
        .value = prof_unwinder_address(unwinder) - (image ? image->bias : 0),
        .module = image ? image->number : 0,
        .kind = unwinder->interrupted ? PROF_FRAME_INSTRUCTION : PROF_FRAME_RETURN};
}

bool prof_unwinder_is_in_runtime(const struct prof_unwinder *unwinder)
{
    uintptr_t address = prof_unwinder_address(unwinder) - !unwinder->interrupted;
    if (runtime_start)
        return address >= (uintptr_t)runtime_start && address < (uintptr_t)runtime_end;
    const struct prof_image *image = unwinder->image;
    uintptr_t own_code = (uintptr_t)prof_unwinder_is_in_runtime;
    return image && own_code >= image->start && own_code < image->end;
}

static bool grow(struct prof_capture *capture)
{
    size_t size = sizeof *capture->locations;
    size_t capacity = capture->capacity ? capture->capacity * GROWTH : FIRST_CAPACITY;
    struct prof_location *locations =
        capacity < LARGE_CAPACITY ? prof_allocate(capacity * size) : prof_map(capacity * size);
    if (!locations)
        return false;
    prof_copy(locations, capture->locations, capture->count * size);
    if (capture->capacity >= LARGE_CAPACITY)
        prof_unmap(capture->locations, capture->capacity * size);
    capture->locations = locations;
    capture->capacity = capacity;
    return true;
}

static bool add(struct prof_capture *capture, struct prof_location location)
{
    if (capture->count == capture->capacity && !grow(capture))
        return false;
    capture->locations[capture->count++] = location;
    return true;
}

/* A frame's extent is known only once the unwinder has left it, so its marks are put in before the
 * location that it already has. */
static bool add_marks(struct prof_capture *capture, const struct prof_frame_extent *frame,
                      struct prof_window *window)
{
    uint32_t marks[PROF_MARK_LIMIT];
    size_t count = prof_marks_in_frame(frame, window, marks);
    for (size_t index = 0; index < count; index++) {
        if (!add(capture, capture->locations[capture->count - 1]))
            return false;
        capture->locations[capture->count - 2] = (struct prof_location){
            .value = marks[index], .module = frame->image->number, .kind = PROF_FRAME_MARK};
    }
    return true;
}

static enum prof_step follow_frame(struct prof_capture *capture, struct prof_unwinder *unwinder)
{
    if (prof_unwinder_is_in_runtime(unwinder))
        return prof_unwind_step(unwinder);
    if (!add(capture, prof_unwinder_location(unwinder)))
        return PROF_STEP_LOST;
    if (!unwinder->image || !unwinder->image->has_marks)
        return prof_unwind_step(unwinder);
    struct prof_frame_extent frame = {.image = unwinder->image,
                                      .code = prof_unwinder_address(unwinder),
                                      .low = prof_unwinder_stack(unwinder),
                                      .interrupted = unwinder->interrupted};
    enum prof_step step = prof_unwind_step(unwinder);
    /* What a signal interrupted may lie on another stack. */
    if (step != PROF_STEP_CALLER || unwinder->interrupted)
        return step;
    frame.high = prof_unwinder_stack(unwinder);
    return add_marks(capture, &frame, &unwinder->window) ? step : PROF_STEP_LOST;
}

void prof_capture_begin(struct prof_capture *capture)
{
    capture->count = 0;
    capture->step = PROF_STEP_CALLER;
}

/* One address stands for all of the runtime, so that this adds few frames to the trie. */
void prof_capture_keep_runtime(struct prof_capture *capture, const struct prof_unwinder *unwinder)
{
    if (!unwinder->image || !prof_unwinder_is_in_runtime(unwinder))
        return;
    add(capture,
        (struct prof_location){(uintptr_t)prof_capture_keep_runtime - unwinder->image->bias,
                               unwinder->image->number, PROF_FRAME_INSTRUCTION});
}

void prof_capture_follow(struct prof_capture *capture, struct prof_unwinder *unwinder, size_t depth)
{
    while (capture->step == PROF_STEP_CALLER && capture->count < depth)
        capture->step = follow_frame(capture, unwinder);
}

uint32_t prof_capture_intern(const struct prof_capture *capture)
{
    if (!capture->count)
        return PROF_FRAME_OF_TRUNCATED;
    uint32_t frame = capture->step == PROF_STEP_END ? 0 : PROF_FRAME_OF_TRUNCATED;
    size_t level = capture->count;
    do
        frame = prof_frame_intern(frame, capture->locations[--level]);
    while (frame && level);
    if (frame)
        return frame;
    /* The trie is full. */
    level = 0;
    while (level + 1 < capture->count && capture->locations[level].kind == PROF_FRAME_MARK)
        level++;
    frame = prof_frame_intern(PROF_FRAME_OF_TRUNCATED, capture->locations[level]);
    return frame ? frame : PROF_FRAME_OF_TRUNCATED;
}

uint32_t prof_capture_stack(struct prof_capture *capture, struct prof_unwinder *unwinder)
{
    prof_capture_begin(capture);
    prof_capture_follow(capture, unwinder, PROF_DEPTH_LIMIT);
    return prof_capture_intern(capture);
}
