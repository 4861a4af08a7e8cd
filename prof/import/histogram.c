#include "import/histogram.h"

#include "base/number.h"
#include "base/text.h"
#include "read/stacks.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

/* A bucket that spans several functions is shared among them in so many slices at most. */
enum { SLICE_LIMIT = 16 };

/* No program has this much code. */
static const uint64_t RANGE_LIMIT = UINT64_C(1) << 32;

bool read_exactly(FILE *file, void *bytes, size_t size, const char *what, struct error *error)
{
    if (fread(bytes, 1, size, file) == size)
        return true;
    if (ferror(file))
        return FAIL(error, "cannot read: %s", strerror(errno));
    return FAIL(error, "truncated in %s", what);
}

bool histogram_read_buckets(struct histogram *histogram, FILE *file, uint64_t low, uint64_t high,
                            uint64_t count, struct error *error)
{
    if (high < low || high - low >= RANGE_LIMIT || count >= RANGE_LIMIT)
        return FAIL(error,
                    "corrupt: %" PRIu64 " buckets for the addresses %#" PRIx64 " to %#" PRIx64,
                    count, low, high);
    for (uint64_t i = 0; i < count; i++) {
        uint16_t ticks;
        if (!read_exactly(file, &ticks, sizeof ticks, "the histogram", error))
            return false;
        if (ticks)
            *LIST_APPEND(&histogram->buckets) = (struct bucket){
                low + (high - low) * i / count, low + (high - low) * (i + 1) / count, ticks};
    }
    return true;
}

static uint32_t function_at(struct loader *loader, uint32_t module, uint64_t address)
{
    return location_machine_function(images_locate(loader->images, module, address));
}

static bool is_in_function(struct loader *loader, uint32_t module, uint64_t address)
{
    uint32_t function = function_at(loader, module, address);
    return !function_is(profile_function(loader->profile, function), FUNCTION_STAND_IN);
}

/* With nothing that identifies the program, the addresses are the only check there is. */
static bool fits(const struct histogram *histogram, struct loader *loader, uint32_t module)
{
    size_t misses = 0;
    for (size_t i = 0; i < histogram->sites.count; i++)
        misses += !is_in_function(loader, module, histogram->sites.items[i].callee);
    return 2 * misses <= histogram->sites.count;
}

static void warn_if_newer(const char *program, const struct stat *built, const char *path)
{
    struct stat written;
    if (stat(path, &written) == 0 && built->st_mtime > written.st_mtime)
        print_warning("%s is newer than %s; if it was rebuilt, the names are wrong", program, path);
}

static void add_time(struct stacks *stacks, uint32_t module, uint64_t address, int64_t time)
{
    struct frame at = {.kind = PROF_FRAME_INSTRUCTION, .module = module, .address = address};
    stacks_add_time(stacks, TREE_ROOT, stacks_add_frame(stacks, at),
                    (struct weight){.amount = time});
}

static void add_bucket(struct loader *loader, struct stacks *stacks, uint32_t module,
                       const struct bucket *bucket, int64_t time)
{
    uint64_t width = bucket->end - bucket->start;
    uint64_t slices = width < SLICE_LIMIT ? width : SLICE_LIMIT;
    stacks_note_samples(stacks, 0, bucket->ticks, time);

    /* Padding never runs, so its slices go to the functions. */
    uint64_t addresses[SLICE_LIMIT];
    int64_t count = 0;
    for (uint64_t i = 0; i < slices; i++) {
        addresses[count] = bucket->start + width * i / slices;
        count += is_in_function(loader, module, addresses[count]);
    }
    if (!count)
        add_time(stacks, module, bucket->start, time);
    for (int64_t i = 0; i < count; i++)
        add_time(stacks, module, addresses[i], time * (i + 1) / count - time * i / count);
}

static void add_all(const struct histogram *histogram, struct loader *loader, uint32_t module)
{
    for (size_t i = 0; i < histogram->sites.count; i++) {
        const struct arc *site = &histogram->sites.items[i];
        uint32_t callee = function_at(loader, module, site->callee);
        profile_add_calls(loader->profile, callee, site->calls);
        if (histogram->has_callers)
            profile_add_call_site(loader->profile,
                                  (struct call_site){function_at(loader, module, site->caller),
                                                     callee, loader->profile->empty,
                                                     .calls = site->calls});
    }
    struct stacks *stacks = stacks_create(loader, false);
    for (size_t i = 0; i < histogram->buckets.count; i++) {
        const struct bucket *bucket = &histogram->buckets.items[i];
        add_bucket(loader, stacks, module, bucket,
                   bucket->ticks * NANOSECONDS_PER_SECOND / (int64_t)histogram->rate);
    }
    stacks_finish(stacks);
}

bool histogram_load(const struct histogram *histogram, struct loader *loader, const char *path,
                    struct error *error)
{
    struct profile *profile = loader->profile;
    const char *named = loader->options->symbols.program;
    const char *program = pool_add(&profile->strings, named ? named : "a.out");
    struct stat built = {0};
    if (profile->selection.thread)
        return FAIL(error, "this kind of profile does not tell threads apart");
    if (!loader->options->symbols.no_files && stat(program, &built) != 0)
        return FAIL(error, "this kind of profile needs its program: %s: %s", program,
                    strerror(errno));

    struct process *process = profile_add_process(profile, path);
    process->program = base_name(program);
    process->rate = histogram->rate;
    process->recording = histogram->has_callers ? PROF_RECORDED_CALL_SITES : 0;
    process->engine = PROF_ENGINE_TIMER;
    struct module description = {program, profile->empty, profile->empty,
                                 .flags = PROF_MODULE_PROGRAM};
    uint32_t module = profile_add_module(profile, &description);
    if (!fits(histogram, loader, module))
        return FAIL(error,
                    "its addresses are not those of %s: that is another program, or stripped",
                    program);
    warn_if_newer(program, &built, path);
    add_all(histogram, loader, module);
    return true;
}

void histogram_free(struct histogram *histogram)
{
    free(histogram->buckets.items);
    free(histogram->sites.items);
}
