#include "heap/allocators.h"

#include "base/message.h"
#include "base/text.h"
#include "core/image.h"
#include "heap/exact.h"
#include "heap/sampled.h"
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

enum { SPARE_COUNT = 48 };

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

typedef uint64_t allocator(uint64_t first, uint64_t second, uint64_t third);

SPECIALIZED uint64_t pass_on(const struct prof_hook *hook, const uint64_t *arguments)
{
    return ((allocator *)hook->original)(arguments[0], arguments[1], arguments[2]);
}

/* Null if the request failed. */
SPECIALIZED uintptr_t block_given(enum shape shape, const uint64_t *arguments, uint64_t result)
{
    if (shape != RESULT_ALIGNMENT_SIZE)
        return result;
    return (int)result ? 0 : *(const uintptr_t *)arguments[0];
}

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

SPECIALIZED uint64_t record(enum shape shape, const struct prof_hook *hook,
                            const uint64_t *arguments, struct prof_arrival arrival)
{
    if (shape == BLOCK) {
        prof_exact_freed(arguments[0]);
        return pass_on(hook, arguments);
    }
    struct prof_release release = {0};
    if (shape >= BLOCK_SIZE)
        release = prof_exact_resizing(arguments[0]);
    bool is_outer = !is_within_outer(arrival.slot);
    if (is_outer)
        outer = (struct request){arrival.slot, arrival.return_address,
                                 prof_local.inside ? NULL : prof_tree_hooked_call(&arrival)};
    struct prof_node *call = outer.call;
    uint64_t serial = prof_exact_serial;
    uint64_t result = pass_on(hook, arguments);
    if (is_outer)
        outer.slot = 0;
    size_t size = size_asked(shape, arguments);
    uintptr_t block = block_given(shape, arguments, result);
    if (block)
        prof_exact_report(block, size, call, serial != prof_exact_serial);
    else if (size && release.block.site)
        prof_exact_kept(arguments[0], release);
    return result;
}

static __attribute__((noinline)) uint64_t sample_slowly(uint64_t first, uint64_t second,
                                                        uint64_t third, enum shape shape,
                                                        const struct prof_hook *hook)
{
    const uint64_t arguments[] = {first, second, third};
    struct prof_release release = {0};
    if (shape >= BLOCK_SIZE)
        release = prof_sampled_freed(first);
    if (shape == BLOCK)
        return pass_on(hook, arguments);
    size_t size = size_asked(shape, arguments);
    uint32_t count = prof_sampled_skip(size) ? 0 : prof_sampled_stop(size);
    uint64_t progress = prof_sampled_progress();
    uint64_t result = pass_on(hook, arguments);
    uintptr_t block = block_given(shape, arguments, result);
    if (block && count && progress == prof_sampled_progress())
        prof_sampled_allocated(block, size, count);
    else if (!block && size && release.block.site)
        prof_sampled_kept(first, release);
    return result;
}

SPECIALIZED uint64_t sample(enum shape shape, const struct prof_hook *hook,
                            const uint64_t *arguments)
{
    if ((shape >= BLOCK_SIZE && prof_may_be_sampled(arguments[0])) ||
        (shape != BLOCK && !prof_sampled_skip(size_asked(shape, arguments))))
        return sample_slowly(arguments[0], arguments[1], arguments[2], shape, hook);
    return pass_on(hook, arguments);
}

#define DEFINE_HOOK(name, shape)                                                                   \
    static allocator sample_##name;                                                                \
    PROF_HOOK(name, sample_##name);                                                                \
    static uint64_t sample_##name(uint64_t first, uint64_t second, uint64_t third)                 \
    {                                                                                              \
        return sample(shape, &prof_hook_##name, (const uint64_t[]){first, second, third});         \
    }                                                                                              \
    static uint64_t record_##name(uint64_t first, uint64_t second, uint64_t third)                 \
    {                                                                                              \
        return record(shape, &prof_hook_##name, (const uint64_t[]){first, second, third},          \
                      PROF_OWN_ARRIVAL());                                                         \
    }
PROF_ALLOCATORS(DEFINE_HOOK)

#define HOOK_ADDRESS(name, shape) &prof_hook_##name,
static struct prof_hook *const hooks[] = {PROF_ALLOCATORS(HOOK_ADDRESS) NULL};

#define SHAPE(name, shape) shape,
static const uint8_t shapes[] = {PROF_ALLOCATORS(SHAPE)};

/* The C++ libraries' operators only call hooked functions. Of them, an exact record needs `new`,
 * whose caller is quicker to find than malloc's. */
static bool is_needed(size_t index)
{
    static const char *const libraries[] = {"libstdc++.so", "libc++.so", "libc++abi.so"};
    if (*hooks[index]->name != '_' || (prof_heap_is_exact && shapes[index] != BLOCK))
        return true;
    const struct prof_image *image =
        prof_image_at((uintptr_t)prof_find_function(hooks[index]->name));
    for (size_t library = 0; image && library < sizeof libraries / sizeof *libraries; library++)
        if (prof_equal_bytes(prof_base_name(image->path), libraries[library],
                             prof_length(libraries[library])))
            return false;
    return true;
}

void prof_allocators_hook(void)
{
#define RECORDER(name, shape) record_##name,
    static allocator *const recorders[] = {PROF_ALLOCATORS(RECORDER)};
    struct prof_hook *needed[sizeof hooks / sizeof *hooks];
    size_t count = 0;
    for (size_t index = 0; hooks[index]; index++) {
        if (prof_heap_is_exact)
            hooks[index]->replacement = (prof_code)recorders[index];
        if (is_needed(index))
            needed[count++] = hooks[index];
    }
    needed[count] = NULL;
    prof_hooks_install(needed);
}

bool prof_allocators_are_hooked(void)
{
    return prof_hook_malloc.complete;
}

static struct prof_spare_hook spares[SPARE_COUNT];

static __attribute__((noinline)) uint64_t serve_spare(const struct prof_spare_hook *spare,
                                                      const uint64_t *arguments,
                                                      const struct prof_arrival *arrival)
{
    enum shape shape = shapes[spare->model];
    return prof_heap_is_exact ? record(shape, &spare->hook, arguments, *arrival)
                              : sample(shape, &spare->hook, arguments);
}

/* X(high, low) for the octal digits of each spare's index. */
#define EIGHT(X, high)                                                                             \
    X(high, 0) X(high, 1) X(high, 2) X(high, 3) X(high, 4) X(high, 5) X(high, 6) X(high, 7)
#define SPARES(X) EIGHT(X, 0) EIGHT(X, 1) EIGHT(X, 2) EIGHT(X, 3) EIGHT(X, 4) EIGHT(X, 5)

#define DEFINE_SPARE(high, low)                                                                    \
    static uint64_t spare_##high##low(uint64_t first, uint64_t second, uint64_t third)             \
    {                                                                                              \
        return serve_spare(&spares[0##high##low], (const uint64_t[]){first, second, third},        \
                           &PROF_OWN_ARRIVAL());                                                   \
    }
SPARES(DEFINE_SPARE)

void prof_allocators_hook_further(void)
{
#define SPARE_ADDRESS(high, low) spare_##high##low,
    static allocator *const replacements[SPARE_COUNT] = {SPARES(SPARE_ADDRESS)};
    for (size_t index = 0; index < SPARE_COUNT; index++)
        spares[index].hook.replacement = (prof_code)replacements[index];
    if (!prof_hooks_install_further(hooks, spares, SPARE_COUNT))
        prof_note_loss(PROF_LOSS_ALLOCATIONS, 1,
                       "times that there were too many allocators to hook");
}
