#include "life/profile.h"

#include "abi/marks.h"
#include "arch/system.h"
#include "base/message.h"
#include "base/writer.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/recording.h"
#include "core/run.h"
#include "core/tallies.h"
#include "core/thread.h"
#include "sample/clock.h"
#include "stacks/frames.h"

static unsigned prepare(const struct prof_occasion *occasion)
{
    prof_threads_drop_vanished();
    prof_frames_keep_none();
    unsigned flags = PROF_RECORDED_CALL_SITES;
    if (prof_recording_was_resumed() ||
        (!prof_process.recording && occasion->ending != PROF_ENDING_MONITOR))
        flags |= PROF_RECORDED_PAUSES;
    for (const struct prof_feature *const *feature = prof_features; *feature; feature++)
        if ((*feature)->before_write)
            flags |= (*feature)->before_write();
    return flags;
}

static void write_process(struct prof_writer *writer, const struct prof_occasion *occasion,
                          unsigned flags)
{
    prof_writer_chunk(writer, PROF_CHUNK_PROCESS);
    PROF_WRITE_NUMBERS(writer, (uint64_t)prof_process.id, (uint64_t)prof_process.parent_id);
    prof_writer_string(writer, prof_process.name);
    prof_writer_string(writer, prof_process.host);
    PROF_WRITE_NUMBERS(writer, prof_process.rank, prof_process.start_real_time, prof_process_age(),
                       occasion->ending, (uint64_t)occasion->signal, occasion->snapshot_number,
                       flags, prof_run.id);
    prof_writer_string(writer, prof_run.directory);
    prof_writer_number(writer, occasion->revision);
    prof_writer_end_record(writer);
}

static void write_clock(struct prof_writer *writer, struct prof_cpu_time time)
{
    uint64_t thread_count = 0;
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        thread_count += thread->thread_count;
    prof_writer_chunk(writer, PROF_CHUNK_CLOCK);
    PROF_WRITE_NUMBERS(writer, prof_process.options.clock, prof_clock_engine(),
                       prof_process.options.rate, time.user, time.system, thread_count);
    prof_writer_end_record(writer);
}

static void write_modules(struct prof_writer *writer)
{
    prof_writer_chunk(writer, PROF_CHUNK_MODULES);
    for (const struct prof_image *image = prof_images(); image; image = image->next) {
        prof_writer_number(writer, image->number);
        prof_writer_string(writer, image->path);
        prof_writer_bytes(writer, image->build_id, image->build_id_size);
        PROF_WRITE_NUMBERS(writer, image->flags, image->bias, image->start, image->end,
                           image->file_size, image->file_time, image->load_time,
                           image->unload_time);
        prof_writer_end_record(writer);
    }
}

/* The index plus 1, or 0. */
static size_t find_owner(const struct prof_image *image, const struct prof_function *function)
{
    const struct prof_function *owner = prof_mark_function(function);
    return owner ? (size_t)(owner - image->functions) + 1 : 0;
}

/* A sample may name any mark. */
static void keep_marks(struct prof_image *image)
{
    for (size_t index = 0; index < image->function_count; index++) {
        size_t owner = find_owner(image, &image->functions[index]);
        if (!owner || owner > image->function_count)
            continue;
        prof_image_keep_function(image, index);
        prof_image_keep_function(image, owner - 1);
    }
}

static void write_function(struct prof_writer *writer, const struct prof_image *image, size_t index)
{
    /* Stands in if there was no memory to keep the names of a library that has gone. */
    static const struct prof_function nameless = {0};
    const struct prof_function *function = image->functions ? &image->functions[index] : &nameless;
    PROF_WRITE_NUMBERS(writer, image->number, index);
    prof_writer_string(writer, image->functions ? prof_follow(&function->name) : "<unknown>");
    prof_writer_string(writer, prof_follow(&function->file));
    PROF_WRITE_NUMBERS(writer, function->line, function->flags, find_owner(image, function),
                       image->totals[index].calls, image->totals[index].pending != 0);
    prof_writer_end_record(writer);
}

static bool was_called(struct prof_tally tally)
{
    return tally.calls || tally.pending;
}

typedef void call_site_visitor(struct prof_writer *writer, struct prof_image *image,
                               const struct prof_call_site *site, struct prof_tally tally);

static void visit_call_sites(struct prof_image *image, call_site_visitor *visit,
                             struct prof_writer *writer)
{
    for (size_t index = 0; image->call_sites && index < image->call_site_count; index++) {
        struct prof_tally tally = image->totals[image->function_count + index];
        if (was_called(tally))
            visit(writer, image, &image->call_sites[index], tally);
    }
}

static size_t index_of(const struct prof_image *image, const prof_reference *function)
{
    return (size_t)((const struct prof_function *)prof_follow(function) - image->functions);
}

static void keep_ends(struct prof_writer *unused, struct prof_image *image,
                      const struct prof_call_site *site, struct prof_tally tally)
{
    (void)unused;
    (void)tally;
    prof_image_keep_function(image, index_of(image, &site->caller));
    if (site->callee)
        prof_image_keep_function(image, index_of(image, &site->callee));
}

static void write_call_site(struct prof_writer *writer, struct prof_image *image,
                            const struct prof_call_site *site, struct prof_tally tally)
{
    PROF_WRITE_NUMBERS(writer, image->number, index_of(image, &site->caller),
                       site->callee ? index_of(image, &site->callee) + 1 : 0);
    prof_writer_string(writer, prof_follow(&site->callee_name));
    prof_writer_string(writer, prof_follow(&site->file));
    PROF_WRITE_NUMBERS(writer, site->line, tally.calls, tally.pending != 0);
    prof_writer_end_record(writer);
}

/* After write_functions, which takes the totals. */
static void write_call_sites(struct prof_writer *writer)
{
    prof_writer_chunk(writer, PROF_CHUNK_CALL_SITES);
    for (struct prof_image *image = prof_images(); image; image = image->next)
        visit_call_sites(image, write_call_site, writer);
}

static void write_functions(struct prof_writer *writer)
{
    prof_writer_chunk(writer, PROF_CHUNK_FUNCTIONS);
    for (struct prof_image *image = prof_images(); image; image = image->next) {
        prof_tallies_total(image);
        visit_call_sites(image, keep_ends, NULL);
        if (image->functions)
            keep_marks(image);
        for (size_t index = 0; index < image->function_count; index++)
            if (was_called(image->totals[index]) || image->kept[index])
                write_function(writer, image, index);
    }
}

static void write_threads(struct prof_writer *writer)
{
    prof_writer_chunk(writer, PROF_CHUNK_THREADS);
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        if (!thread->thread_count)
            continue;
        prof_thread_refresh(thread);
        PROF_WRITE_NUMBERS(writer, thread->number, (uint64_t)thread->id);
        prof_writer_string(writer, thread->name);
        PROF_WRITE_NUMBERS(writer, thread->thread_count, thread->cpu_time);
        prof_writer_end_record(writer);
    }
}

static void write_from_features(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    prof_writer_chunk(writer, chunk);
    PROF_NOTIFY(write_records, writer, chunk);
}

int prof_write_profile(int descriptor, const struct prof_occasion *occasion)
{
    struct prof_cpu_time time = prof_recording_time();
    struct prof_writer writer;
    prof_writer_open(&writer, descriptor, PROF_FILE_PROFILE);
    write_process(&writer, occasion, prepare(occasion));
    write_clock(&writer, time);
    write_modules(&writer);
    write_functions(&writer);
    write_call_sites(&writer);
    write_threads(&writer);
    prof_frames_write(&writer);
    write_from_features(&writer, PROF_CHUNK_PATHS);
    write_from_features(&writer, PROF_CHUNK_STACKS);
    write_from_features(&writer, PROF_CHUNK_ALLOCATIONS);
    write_from_features(&writer, PROF_CHUNK_HEAP);
    write_from_features(&writer, PROF_CHUNK_HEAP_SIZES);
    write_from_features(&writer, PROF_CHUNK_FUTEXES);
    write_from_features(&writer, PROF_CHUNK_LOSSES);
    prof_losses_write(&writer);
    return prof_writer_close(&writer);
}
