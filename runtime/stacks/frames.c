/* A frame's callees form a digital search tree, in which the bits of a location's hash choose the
 * way. It stays shallow without ever being rebuilt, so one compare-and-swap adds a frame. */
#include "stacks/frames.h"

#include "base/memory.h"

#include <stdatomic.h>

enum { BLOCK_SIZE = 2048, RESERVE = 128 << 10, KIND_BITS = 3 };

struct frame {
    uint64_t value;
    uint32_t module_and_kind;
    uint32_t caller;
    _Atomic uint32_t callees;
    _Atomic uint32_t siblings[2];
    uint32_t kept_for; /* the number of a profile */
};

/* Frame 0 is the caller of the outermost. */
static struct frame first_block[BLOCK_SIZE];
static struct frame *_Atomic later_blocks[(PROF_FRAME_LIMIT + RESERVE) / BLOCK_SIZE];
static _Atomic uint32_t later_count; /* of the frames after the first two */
static uint32_t profile_number;

static struct frame *block_of(uint32_t number)
{
    return number < BLOCK_SIZE ? first_block : later_blocks[number / BLOCK_SIZE];
}

static struct frame *frame_at(uint32_t number)
{
    return &block_of(number)[number % BLOCK_SIZE];
}

static bool provide_block(uint32_t number)
{
    if (block_of(number))
        return true;
    struct frame *none = NULL;
    struct frame *block = prof_map(sizeof first_block);
    if (block && !atomic_compare_exchange_strong(&later_blocks[number / BLOCK_SIZE], &none, block))
        prof_unmap(block, sizeof first_block);
    return block_of(number);
}

static uint32_t create(uint32_t caller, uint64_t value, uint32_t module_and_kind)
{
    uint32_t limit = PROF_FRAME_LIMIT + (caller == PROF_FRAME_OF_TRUNCATED ? RESERVE : 0);
    uint32_t count = later_count;
    uint32_t number = 0;
    do {
        number = PROF_FRAME_OF_TRUNCATED + 1 + count;
        if (number >= limit || !provide_block(number))
            return 0;
    } while (!atomic_compare_exchange_weak(&later_count, &count, count + 1));
    struct frame *frame = frame_at(number);
    frame->value = value;
    frame->module_and_kind = module_and_kind;
    frame->caller = caller;
    return number;
}

uint32_t prof_frame_intern(uint32_t caller, struct prof_location location)
{
    uint32_t module_and_kind = location.module << KIND_BITS | location.kind;
    uint64_t way = (location.value ^ (uint64_t)module_and_kind << 40) * 0x9e3779b97f4a7c15;
    _Atomic uint32_t *link = &frame_at(caller)->callees;
    for (uint32_t created = 0;; way <<= 1) {
        uint32_t number = *link;
        if (!number) {
            created = created ? created : create(caller, location.value, module_and_kind);
            if (!created || atomic_compare_exchange_strong(link, &number, created))
                return created;
        }
        struct frame *frame = frame_at(number);
        if (frame->value == location.value && frame->module_and_kind == module_and_kind)
            return number;
        link = &frame->siblings[way >> 63];
    }
}

uint32_t prof_frame_caller(uint32_t frame)
{
    return frame_at(frame)->caller;
}

struct prof_location prof_frame_location(uint32_t frame)
{
    if (frame == PROF_FRAME_OF_TRUNCATED)
        return (struct prof_location){.kind = PROF_FRAME_TRUNCATED};
    const struct frame *record = frame_at(frame);
    return (struct prof_location){record->value, record->module_and_kind >> KIND_BITS,
                                  record->module_and_kind & ((1U << KIND_BITS) - 1)};
}

void prof_frames_keep_none(void)
{
    profile_number++;
}

bool prof_frame_is_kept(uint32_t frame)
{
    return !frame || frame_at(frame)->kept_for == profile_number;
}

void prof_frame_keep(uint32_t frame)
{
    for (; !prof_frame_is_kept(frame); frame = prof_frame_caller(frame))
        frame_at(frame)->kept_for = profile_number;
}

void prof_frames_write(struct prof_writer *writer)
{
    prof_writer_chunk(writer, PROF_CHUNK_FRAMES);
    uint32_t last = PROF_FRAME_OF_TRUNCATED + later_count;
    for (uint32_t frame = 1; frame <= last; frame++) {
        if (!prof_frame_is_kept(frame))
            continue;
        struct prof_location location = prof_frame_location(frame);
        PROF_WRITE_NUMBERS(writer, frame, prof_frame_caller(frame), location.kind, location.module,
                           location.value);
        prof_writer_end_record(writer);
    }
}
