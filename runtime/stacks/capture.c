#include "stacks/capture.h"

#include "arch/machine.h"
#include "base/memory.h"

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

void prof_capture_begin(struct prof_capture *capture)
{
    capture->count = 0;
    capture->step = PROF_STEP_CALLER;
}

void prof_capture_follow(struct prof_capture *capture, struct prof_unwinder *unwinder, size_t depth)
{
    while (capture->step == PROF_STEP_CALLER && capture->count < depth) {
        bool added =
            prof_unwinder_is_in_runtime(unwinder) || add(capture, prof_unwinder_location(unwinder));
        capture->step = added ? prof_unwind_step(unwinder) : PROF_STEP_LOST;
    }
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
