/* gprof's gmon.out. It holds only addresses, and only those of the program itself. */
#include "base/number.h"
#include "export/export.h"
#include "export/stacks.h"

#include <inttypes.h>
#include <string.h>
#include <sys/gmon_out.h>

/* Each stretch of code that has samples gets a histogram of its own. gprof adds up records of one
 * stretch or one call, which is how amounts that pass a field's width are written. */
enum { RATE = 10000, BUCKET_SIZE = 2, STRETCH_BUCKETS = 64 };
enum { STRETCH_SIZE = BUCKET_SIZE * STRETCH_BUCKETS, TICK = NANOSECONDS_PER_SECOND / RATE };

/* Far more than any real profile needs. */
enum { REPEAT_LIMIT = 1 << 20 };

#define SET(field, value) memcpy(field, &(uint64_t){value}, sizeof(field))

static bool write_stretch(FILE *out, uint64_t start, int64_t *ticks)
{
    struct gmon_hist_hdr header = {.dimen = "seconds", .dimen_abbrev = 's'};
    SET(header.low_pc, start);
    SET(header.high_pc, start + STRETCH_SIZE);
    SET(header.hist_size, STRETCH_BUCKETS);
    SET(header.prof_rate, RATE);
    uint16_t buckets[STRETCH_BUCKETS];
    bool more = false;
    for (size_t i = 0; i < STRETCH_BUCKETS; i++) {
        buckets[i] = ticks[i] < UINT16_MAX ? (uint16_t)ticks[i] : UINT16_MAX;
        ticks[i] -= buckets[i];
        more |= ticks[i] > 0;
    }
    fputc(GMON_TAG_TIME_HIST, out);
    fwrite(&header, sizeof header, 1, out);
    fwrite(buckets, sizeof buckets, 1, out);
    return more;
}

static int compare_addresses(const void *left, const void *right)
{
    return COMPARE(((const struct sample *)left)->address, ((const struct sample *)right)->address);
}

/* Returns the time that it wrote. Rounding carries over, so that the total is right. */
static int64_t write_histograms(const struct profile *profile, uint32_t program, FILE *out)
{
    LIST(struct sample) samples = {0};
    for (size_t i = 0; i < profile->samples.count; i++)
        if (profile->samples.items[i].module == program)
            *LIST_APPEND(&samples) = profile->samples.items[i];
    /* gprof wants one histogram at least. */
    if (!samples.count)
        LIST_APPEND(&samples)->address = 0;
    LIST_SORT(&samples, compare_addresses);

    int64_t time = 0;
    for (size_t i = 0; i < samples.count;) {
        uint64_t start = samples.items[i].address / STRETCH_SIZE * STRETCH_SIZE;
        int64_t ticks[STRETCH_BUCKETS] = {0};
        for (; i < samples.count && samples.items[i].address - start < STRETCH_SIZE; i++) {
            const struct sample *sample = &samples.items[i];
            ticks[(sample->address - start) / BUCKET_SIZE] +=
                (time + sample->time) / TICK - time / TICK;
            time += sample->time;
        }
        for (int repeat = 0; repeat < REPEAT_LIMIT && write_stretch(out, start, ticks);)
            repeat++;
    }
    free(samples.items);
    return time;
}

static void write_arc(FILE *out, uint64_t from, uint64_t to, int64_t calls)
{
    struct gmon_cg_arc_record arc;
    SET(arc.from_pc, from);
    SET(arc.self_pc, to);
    for (int repeat = 0; calls > 0 && repeat < REPEAT_LIMIT; repeat++) {
        int64_t part = calls < UINT32_MAX ? calls : UINT32_MAX;
        SET(arc.count, (uint64_t)part);
        fputc(GMON_TAG_CG_ARC, out);
        fwrite(&arc, sizeof arc, 1, out);
        calls -= part;
    }
}

static bool has_address_in(const struct function *function, uint32_t module)
{
    return function->module == module && function_is(function, FUNCTION_HAS_ADDRESS) &&
           !function_is(function, FUNCTION_MARK);
}

/* gprof drops a call that has no caller, so those that the tree does not explain come from `start`.
 * Returns the number of functions whose calls could not be written. */
static size_t write_arcs(const struct profile *profile, uint32_t program, uint64_t start, FILE *out)
{
    int64_t *written = allocate(profile->functions.count, sizeof *written);
    struct graph graph = {0};
    graph_of_profile(&graph, profile, NULL, 0);
    for (size_t i = 0; i < graph.edges.count; i++) {
        const struct graph_edge *edge = &graph.edges.items[i];
        uint32_t callee = graph.nodes.items[edge->callee].function;
        const struct function *from =
            profile_function(profile, graph.nodes.items[edge->caller].function);
        const struct function *to = profile_function(profile, callee);
        if (!has_address_in(from, program) || !has_address_in(to, program))
            continue;
        write_arc(out, from->address, to->address, edge->calls);
        written[callee] += edge->calls;
    }
    graph_free(&graph);

    size_t left_out = 0;
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        if (has_address_in(function, program))
            write_arc(out, start, function->address, function->calls - written[number]);
        else
            left_out += function->calls != 0;
    }
    free(written);
    return left_out;
}

static bool find_program(const struct profile *profile, uint32_t *program, struct error *error)
{
    *program = 0;
    for (uint32_t number = 1; number < profile->modules.count; number++) {
        if (!(profile_module(profile, number)->flags & PROF_MODULE_PROGRAM))
            continue;
        if (*program)
            return FAIL(error,
                        "--format=gmon holds one build of one program, and these are several");
        *program = number;
    }
    return *program || FAIL(error, "--format=gmon needs addresses, and the input has none");
}

static bool find_start(const struct profile *profile, uint32_t program, uint64_t *start,
                       struct error *error)
{
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        *start = function->address;
        if (has_address_in(function, program) && strcmp(function->key.name, "_start") == 0)
            return true;
    }
    return FAIL(error, "--format=gmon needs the symbols of %s",
                profile_module(profile, program)->path);
}

bool write_gmon(const struct report *report, const struct output *output, struct error *error)
{
    const struct profile *profile = report->profile;
    uint32_t program;
    uint64_t start;
    if (!find_program(profile, &program, error) || !find_start(profile, program, &start, error))
        return false;

    struct gmon_hdr header = {0};
    memcpy(header.cookie, GMON_MAGIC, sizeof header.cookie);
    SET(header.version, GMON_VERSION);
    fwrite(&header, sizeof header, 1, output->stream);
    int64_t elsewhere = profile->total_time - write_histograms(profile, program, output->stream);
    size_t left_out = write_arcs(profile, program, start, output->stream);
    if (elsewhere > 0 || left_out)
        print_warning(
            "gmon.out has only the program's own addresses, so it lacks %.1f%% of the time "
            "and the counts of %zu inlined or library functions",
            percent_of(elsewhere, profile->total_time), left_out);
    return true;
}
