#include "heap/allocators.h"

#include "base/message.h"
#include "core/image.h"
#include "heap/ledger.h"
#include "hooks/hook.h"
#include "tree/count.h"

enum shape {
    SIZE,
    COUNT_SIZE,
    ALIGNMENT_SIZE,
    RESULT_ALIGNMENT_SIZE,
    BLOCK_SIZE,
    BLOCK_COUNT_SIZE,
    BLOCK, /* it frees */
};

/* The most stack that lies between two hooks of one request. */
enum { NESTING_DISTANCE = 512 };

/* What is known of a request before the allocator runs. */
struct pending {
    uint64_t serial;
    struct prof_node *call;
    struct prof_live_block released;
};

/* Inlining leaves each hook with the code for its own shape alone. */
#define SPECIALIZED static inline __attribute__((always_inline))

SPECIALIZED size_t product(size_t count, size_t size)
{
    size_t total;
    return __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total;
}

SPECIALIZED size_t size_asked(enum shape shape, const uint64_t *arguments)
{
    switch (shape) {
    case COUNT_SIZE:
        return product(arguments[0], arguments[1]);
    case BLOCK_COUNT_SIZE:
        return product(arguments[1], arguments[2]);
    case ALIGNMENT_SIZE:
    case BLOCK_SIZE:
        return arguments[1];
    case RESULT_ALIGNMENT_SIZE:
        return arguments[2];
    default:
        return arguments[0];
    }
}

SPECIALIZED struct pending begin(enum shape shape, const uint64_t *arguments,
                                 struct prof_node *call)
{
    struct pending pending = {.serial = prof_ledger_serial(), .call = call};
    if (shape >= BLOCK_SIZE)
        pending.released = prof_ledger_freed(arguments[0]);
    return pending;
}

SPECIALIZED void end(enum shape shape, const uint64_t *arguments, struct pending pending,
                     uint64_t result)
{
    if (shape == BLOCK)
        return;
    size_t size = size_asked(shape, arguments);
    if (shape == RESULT_ALIGNMENT_SIZE)
        result = (int)result ? 0 : *(const uintptr_t *)arguments[0];
    if (result)
        prof_ledger_allocated(result, size, pending.serial, pending.call);
    else if (size)
        prof_ledger_kept(arguments[0], pending.released);
}

typedef uint64_t allocator(uint64_t first, uint64_t second, uint64_t third);

/* The request that a hook is serving. What the allocator asks of other hooks meanwhile, as `new`
 * does of malloc, needs no search for its callers. */
static PROF_THREAD_LOCAL struct request {
    uintptr_t slot, return_address;
    struct prof_node *call;
} outer;

/* An exception may have ended the request, so its return address is checked. */
SPECIALIZED bool is_within_outer(uintptr_t slot)
{
    return outer.slot - slot - 1 < NESTING_DISTANCE &&
           ((const uintptr_t *)outer.slot)[1] == outer.return_address;
}

SPECIALIZED uint64_t serve(enum shape shape, const struct prof_hook *hook,
                           const uint64_t *arguments, struct prof_arrival arrival)
{
    bool is_outer = shape != BLOCK && !is_within_outer(arrival.slot);
    struct prof_node *call = shape == BLOCK ? NULL : outer.call;
    if (is_outer) {
        call = prof_local.inside ? NULL : prof_tree_hooked_call(&arrival);
        outer = (struct request){arrival.slot, arrival.return_address, call};
    }
    struct pending pending = begin(shape, arguments, call);
    uint64_t result = ((allocator *)hook->original)(arguments[0], arguments[1], arguments[2]);
    if (is_outer)
        outer.slot = 0;
    end(shape, arguments, pending, result);
    return result;
}

#define DEFINE_HOOK(name, shape)                                                                   \
    static allocator replace_##name;                                                               \
    PROF_HOOK(name, replace_##name);                                                               \
    static uint64_t replace_##name(uint64_t first, uint64_t second, uint64_t third)                \
    {                                                                                              \
        const uint64_t arguments[] = {first, second, third};                                       \
        return serve(shape, &prof_hook_##name, arguments, PROF_OWN_ARRIVAL());                     \
    }
PROF_ALLOCATORS(DEFINE_HOOK)

void prof_allocators_hook(void)
{
#define HOOK_ADDRESS(name, shape) &prof_hook_##name,
    static struct prof_hook *const hooks[] = {PROF_ALLOCATORS(HOOK_ADDRESS) NULL};
    prof_hooks_install(hooks);
}

struct watcher {
    struct prof_watcher functions;
    const char *name;
    enum shape shape;
};

static enum shape shape_of(const struct prof_watched_call *call)
{
    return ((const struct watcher *)call->watcher)->shape;
}

static void begin_watched(struct prof_watched_call *call, uintptr_t slot)
{
    struct pending pending = begin(shape_of(call), call->arguments, prof_tree_watched_call(slot));
    static_assert(sizeof pending <= sizeof call->notes, "the notes hold it");
    __builtin_memcpy(call->notes, &pending, sizeof pending);
}

static void end_watched(const struct prof_watched_call *call, const uint64_t *result)
{
    enum shape shape = shape_of(call);
    struct pending pending;
    __builtin_memcpy(&pending, call->notes, sizeof pending);
    if (result)
        end(shape, call->arguments, pending, *result);
    else if (shape != BLOCK)
        prof_ledger_requested(size_asked(shape, call->arguments), pending.serial, pending.call);
}

#define WATCHER(name, shape) {{begin_watched, end_watched}, #name, shape},
static const struct watcher watchers[] = {PROF_ALLOCATORS(WATCHER)};

static bool watches_malloc;

static const struct prof_watcher *choose_watcher(const struct prof_function *function)
{
    const char *name = prof_follow(&function->name);
    if (!name || function->flags & PROF_FUNCTION_STATIC)
        return NULL;
    for (size_t index = 0; index < sizeof watchers / sizeof *watchers; index++) {
        if (prof_equal(name, watchers[index].name)) {
            watches_malloc |= prof_equal(name, "malloc");
            return &watchers[index].functions;
        }
    }
    return NULL;
}

void prof_allocators_watch(struct prof_image *image)
{
    prof_probe_watch(image, choose_watcher);
    if (image->flags & PROF_MODULE_PROGRAM && !prof_hook_malloc.complete && !watches_malloc) {
        prof_message("the program's own calls of malloc cannot be recorded: compile its allocator "
                     "with profcc, or link it as a shared library");
        prof_note_loss(PROF_LOSS_ALLOCATIONS, 1, "allocator whose direct calls were not seen");
    }
}
