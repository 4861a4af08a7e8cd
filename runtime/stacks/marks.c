#include "stacks/marks.h"

#include "abi/marks.h"
#include "arch/machine.h"

/* A frame with large buffers is searched whole only once for each address in its code. A hint then
 * says which stretch below the frame's top has the records, in one word that needs no lock. */
enum {
    SMALL_FRAME_SIZE = 2048,
    HINT_INDEX_BITS = 10,
    STRETCH_UNIT = 256,
    STRETCH_BITS = 18,
    KEY_BITS = 64 - 2 * STRETCH_BITS,
};

struct hint {
    uint64_t key : KEY_BITS;
    uint64_t nearest : STRETCH_BITS, farthest : STRETCH_BITS; /* equal if there is no record */
};

static _Atomic struct hint hints[1 << HINT_INDEX_BITS];

struct search {
    const struct prof_frame_extent *frame;
    struct prof_window *window;
    uint32_t *marks;
    size_t count;
    uintptr_t lowest, highest; /* of the records found; 0 if none */
};

/* Null unless the word at the address is a mark of the frame's module, of that very kind. */
static const struct prof_function *read_mark(struct search *search, uintptr_t address,
                                             uint32_t kind)
{
    const struct prof_image *image = search->frame->image;
    const struct prof_function *mark;
    uintptr_t word;
    if (!prof_window_read(search->window, address, &word) ||
        word - image->table_address >= image->function_count * sizeof *mark ||
        (word - image->table_address) % sizeof *mark)
        return NULL;
    mark = (const struct prof_function *)word; // NOLINT(performance-no-int-to-ptr)
    return (mark->flags & (PROF_FUNCTION_MARK | PROF_FUNCTION_SCOPE)) == kind ? mark : NULL;
}

static void add(struct search *search, const struct prof_function *mark)
{
    if (search->count < PROF_MARK_LIMIT)
        search->marks[search->count++] =
            (uint32_t)prof_image_function_index(search->frame->image, mark);
}

static bool stands_in(const struct prof_function *mark, const struct prof_function *scope)
{
    while (mark && mark != scope)
        mark = prof_mark_scope(mark);
    return mark;
}

/* The mark lies inside the open scopes in whose blocks it stands, and outside the others. */
static void read_record(struct search *search, uintptr_t record)
{
    const struct prof_function *mark =
        read_mark(search, record + offsetof(struct prof_marks, mark), PROF_FUNCTION_MARK);
    const struct prof_function *scope =
        read_mark(search, record + offsetof(struct prof_marks, scope),
                  PROF_FUNCTION_MARK | PROF_FUNCTION_SCOPE);
    for (; scope && !stands_in(mark, scope); scope = prof_mark_scope(scope))
        add(search, scope);
    if (mark)
        add(search, mark);
    for (; scope; scope = prof_mark_scope(scope))
        add(search, scope);
}

/* Searches downwards, between two distances from the frame's top. */
static void scan(struct search *search, size_t nearest, size_t farthest)
{
    uintptr_t top = search->frame->high;
    uintptr_t word;
    for (size_t distance = nearest + sizeof word; distance <= farthest; distance += sizeof word) {
        uintptr_t address = top - distance;
        if (!prof_window_read(search->window, address, &word))
            return;
        if (word != prof_seal(address, top))
            continue;
        search->lowest = address;
        if (!search->highest)
            search->highest = address;
        read_record(search, address);
    }
}

static void scan_large(struct search *search, size_t size)
{
    const struct prof_frame_extent *frame = search->frame;
    uint64_t hash = (frame->code + ((uint64_t)frame->image->number << 48)) * 0x9e3779b97f4a7c15;
    _Atomic struct hint *slot = &hints[hash >> (64 - HINT_INDEX_BITS)];
    struct hint fresh = {.key = hash >> (64 - HINT_INDEX_BITS - KEY_BITS) | 1};
    struct hint known = atomic_load_explicit(slot, memory_order_relaxed);
    if (known.key == fresh.key) {
        size_t farthest = (size_t)known.farthest * STRETCH_UNIT;
        scan(search, (size_t)known.nearest * STRETCH_UNIT, farthest < size ? farthest : size);
        /* The records of a frame that aligns itself can move. */
        if (search->highest || known.nearest == known.farthest)
            return;
    }
    scan(search, 0, size);
    if (search->highest) {
        fresh.nearest = (frame->high - search->highest - 1) / STRETCH_UNIT;
        fresh.farthest = (frame->high - search->lowest) / STRETCH_UNIT + 1;
    }
    if (size / STRETCH_UNIT + 1 < 1 << STRETCH_BITS)
        atomic_store_explicit(slot, fresh, memory_order_relaxed);
}

size_t prof_marks_in_frame(const struct prof_frame_extent *frame, struct prof_window *window,
                           uint32_t marks[PROF_MARK_LIMIT])
{
    if (!frame->image || !frame->image->has_marks || frame->high <= frame->low)
        return 0;
    struct search search = {.frame = frame, .window = window, .marks = marks};
    size_t size = frame->high - frame->low + (frame->interrupted ? PROF_RED_ZONE_SIZE : 0);
    if (size <= SMALL_FRAME_SIZE)
        scan(&search, 0, size);
    else
        scan_large(&search, size);
    return search.count;
}
