/* A thread's table holds addresses in memory, and the region word as it was. A resolved key has a
 * module, the address in that module's file, and as its region the mark's index plus 1. */
#include "sample/samples.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/discovery.h"
#include "core/feature.h"
#include "core/process.h"
#include "sample/sampler.h"
#include "stacks/marks.h"

/* Two ticks of the slowest scheduler. */
#define LONGEST_TICK (PROF_SECOND / 50)

#define FOR_EACH_SAMPLER(each)                                                                     \
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)               \
        for (struct prof_sampler *each = thread->sampler; each; (each) = NULL)

/* Resolved keys, of libraries that have been unloaded. */
static struct prof_sample_table retired;

static _Atomic uintptr_t range_start;
static _Atomic uintptr_t range_end;

static void add(struct prof_sample_table *table, const struct prof_sample_key *key, uint64_t count,
                uint64_t time)
{
    if (!prof_sample_table_add(table, key, count, time))
        prof_note_loss(PROF_LOSS_SAMPLES, count, "there was no memory left for them");
}

static uintptr_t current_node(const ucontext_t *context)
{
    for (const struct prof_feature *const *feature = prof_features; *feature; feature++)
        if ((*feature)->sample_node)
            return (*feature)->sample_node(context);
    return 0;
}

static uint64_t node_number(uintptr_t node)
{
    for (const struct prof_feature *const *feature = prof_features; node && *feature; feature++)
        if ((*feature)->node_number)
            return (*feature)->node_number(node);
    return 0;
}

/* The context has the mask that the thread returns to. If that blocks the signal, a call such as
 * ppoll has let it in. */
static bool was_saved_up(const ucontext_t *context)
{
    return prof_process.options.clock == PROF_CLOCK_CPU &&
           prof_signal_word(&context->uc_sigmask) & prof_signal_bit(PROF_SAMPLE_SIGNAL);
}

static uintptr_t current_mark(const ucontext_t *context)
{
    struct prof_unwinder unwinder;
    prof_unwind_from_signal(&unwinder, context);
    struct prof_frame_extent frame = {unwinder.image, prof_unwinder_address(&unwinder),
                                      prof_unwinder_stack(&unwinder), .interrupted = true};
    frame.high = prof_unwind_step(&unwinder) ? 0 : prof_unwinder_stack(&unwinder);
    uint32_t marks[PROF_MARK_LIMIT];
    return prof_marks_in_frame(&frame, &unwinder.window, marks)
               ? frame.image->table_address + marks[0] * sizeof(struct prof_function)
               : 0;
}

void prof_take_sample(const siginfo_t *information, const ucontext_t *context)
{
    bool saved_up = was_saved_up(context);
    prof_local.tick_ended_wait |= saved_up;
    struct prof_sampler *sampler = prof_own_sampler();
    if (!sampler)
        return;
    uint64_t time = prof_clock_tick(&sampler->clock, information);
    uintptr_t address = (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
    if (!prof_process.recording || (range_end && (address < range_start || address >= range_end)))
        return;
    /* What a timer saved up while its signal was blocked was not spent here. */
    if (saved_up ||
        (prof_local.unblocking_sample_signal && time > prof_clock_period() + LONGEST_TICK))
        return;
    struct prof_sample_key key = {.address = address,
                                  .node = current_node(context),
                                  .region = current_mark(context),
                                  .thread = prof_local.thread->number};
    prof_brief_note(&sampler->brief_life, &key, time);
    if (time)
        add(&sampler->samples, &key, 1, time);
}

static void start_thread(struct prof_thread *thread)
{
    if (!thread->sampler)
        thread->sampler = prof_allocate(sizeof(struct prof_sampler));
    struct prof_sampler *sampler = thread->sampler;
    if (!sampler) {
        prof_note_loss(PROF_LOSS_UNSAMPLED_THREADS, 1, "there was no memory left for them");
        return;
    }
    sampler->brief_life = (struct prof_brief_life){0};
    prof_clock_start(&sampler->clock);
}

static void stop_clock(struct prof_thread *thread)
{
    struct prof_sampler *sampler = thread->sampler;
    if (sampler)
        prof_clock_stop(&sampler->clock);
}

static void end_thread(struct prof_thread *thread)
{
    stop_clock(thread);
    struct prof_sampler *sampler = thread->sampler;
    const struct prof_run_options *options = &prof_process.options;
    /* Otherwise the thread started on no CPU timer, or not all of its time is wanted. */
    if (!sampler || !prof_clock_wanted() || options->clock != PROF_CLOCK_CPU ||
        options->engine == PROF_ENGINE_PERF || range_end || prof_recording_was_resumed() ||
        !prof_process.recording)
        return;
    const struct prof_brief_life *life = &sampler->brief_life;
    uint64_t share = prof_brief_settle(life);
    if (share)
        add(&sampler->samples, &life->place, 1, share);
}

void prof_samples_restart(uintptr_t start, uintptr_t end)
{
    range_start = start;
    range_end = end > start ? end : 0;
    prof_sample_table_clear(&retired);
    prof_brief_forget();
    FOR_EACH_SAMPLER(sampler)
    {
        prof_sample_table_clear(&sampler->samples);
        sampler->brief_life.has_place = false;
    }
}

bool prof_samples_have_range(void)
{
    return range_end != 0;
}

/* The region word may be stale or belong to another module, so it is never followed. */
static struct prof_sample_key resolve(struct prof_sample_key key, const struct prof_image *image)
{
    uintptr_t region = key.region;
    key.region = 0;
    if (!image)
        return key;
    key.module = image->number;
    key.address -= image->bias;
    size_t index = prof_image_function_index(image, (const struct prof_function *)region);
    if (index < image->function_count && image->functions &&
        (image->functions[index].flags & PROF_FUNCTION_MARK))
        key.region = index + 1;
    return key;
}

static bool lies_in(const struct prof_image *image, const struct prof_sample_key *key)
{
    return key->address >= image->start && key->address < image->end;
}

static void retire(const struct prof_image *image)
{
    FOR_EACH_SAMPLER(sampler)
    {
        sampler->brief_life.has_place &= !lies_in(image, &sampler->brief_life.place);
        for (struct prof_sample *sample = sampler->samples.newest; sample; sample = sample->older) {
            if (!lies_in(image, &sample->key) || !sample->count)
                continue;
            struct prof_sample_key key = resolve(sample->key, image);
            add(&retired, &key, atomic_exchange(&sample->count, 0),
                atomic_exchange(&sample->time, 0));
        }
    }
}

/* A child inherits neither timers nor the task clock's page. */
static void fork_child(void)
{
    FOR_EACH_SAMPLER(sampler) prof_zero(sampler, sizeof *sampler);
    if (prof_local.thread)
        start_thread(prof_local.thread);
    retired = (struct prof_sample_table){0};
    prof_brief_forget();
}

void prof_samples_find_images(void)
{
    FOR_EACH_SAMPLER(sampler)
    for (struct prof_sample *sample = sampler->samples.newest; sample; sample = sample->older)
        if (sample->count)
            prof_image_find(sample->key.address);
}

static uint64_t write_table(struct prof_writer *writer, const struct prof_sample_table *table)
{
    uint64_t total = 0;
    for (const struct prof_sample *sample = table->newest; sample; sample = sample->older) {
        uint64_t count = sample->count;
        uint64_t time = sample->time;
        if (!count)
            continue;
        struct prof_sample_key key = sample->key;
        if (!key.module)
            key = resolve(key, prof_image_at(key.address));
        PROF_WRITE_NUMBERS(writer, key.thread, node_number(key.node), key.module, key.address,
                           key.region ? key.module : 0, key.region ? key.region - 1 : 0, count,
                           time);
        prof_writer_end_record(writer);
        total += time;
    }
    return total;
}

uint64_t prof_samples_write(struct prof_writer *writer)
{
    uint64_t total = write_table(writer, &retired);
    FOR_EACH_SAMPLER(sampler)
    total += write_table(writer, &sampler->samples);
    return total;
}

void prof_samples_write_shortfall(struct prof_writer *writer, uint64_t sampled_time,
                                  struct prof_cpu_time used)
{
    if (!prof_clock_wanted() || prof_samples_have_range() ||
        prof_process.options.clock != PROF_CLOCK_CPU)
        return;
    /* The kernel splits time into user and system by sampling too, so only a clear gap counts. */
    uint64_t expected = used.user + (prof_clock_engine() == PROF_ENGINE_TIMER ? used.system : 0);
    uint64_t margin = (used.user + used.system) / 8 + 2 * (prof_clock_period() + LONGEST_TICK);
    if (expected > sampled_time + margin)
        prof_loss_write(writer, PROF_LOSS_UNSAMPLED_TIME, expected - sampled_time,
                        "threads had SIGURG blocked, ended before their first sample, or were "
                        "unknown to the runtime");
}

const struct prof_feature prof_sample_feature = {
    .thread_start = start_thread,
    .thread_end = end_thread,
    .thread_vanished = stop_clock,
    .image_unloaded = retire,
    .fork_child = fork_child,
};
