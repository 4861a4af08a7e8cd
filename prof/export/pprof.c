/* pprof's format: a Profile message, compressed with gzip. Messages that follow each other read as
 * one, with their lists joined, so each item is written as it is made. */
#include "base/text.h"
#include "export/export.h"
#include "export/stacks.h"

#include "pprof.pb-c.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

struct writer {
    ProtobufCBuffer buffer; /* first, for `append` */
    gzFile file;
    int64_t text_count;
};

static void append(ProtobufCBuffer *buffer, size_t size, const uint8_t *bytes)
{
    gzwrite(((struct writer *)buffer)->file, bytes, (unsigned)size);
}

#define WRITE_ITEM(writer, list, item)                                                             \
    do {                                                                                           \
        Pprof__Profile part = PPROF__PROFILE__INIT;                                                \
        __typeof__(*part.list) only = (item);                                                      \
        part.list = &only;                                                                         \
        part.n_##list = 1;                                                                         \
        pprof__profile__pack_to_buffer(&part, &(writer)->buffer);                                  \
    } while (0)

static int64_t add_text(struct writer *writer, const char *text)
{
    char *safe = printable(text);
    WRITE_ITEM(writer, texts, safe);
    free(safe);
    return writer->text_count++;
}

static int64_t write_measure(struct writer *writer, const char *name, const char *unit)
{
    Pprof__Measure measure = PPROF__MEASURE__INIT;
    measure.name_text = add_text(writer, name);
    measure.unit_text = add_text(writer, unit);
    WRITE_ITEM(writer, measures, &measure);
    return measure.name_text;
}

/* A count, then an amount, under the names that pprof's users know. */
static void write_heading(struct writer *writer, const struct profile *profile, enum tree_unit unit)
{
    static const char *const names[][3] = {
        [UNIT_TIME] = {"calls", "cpu", "nanoseconds"},
        [UNIT_BYTES] = {"alloc_objects", "alloc_space", "bytes"},
        [UNIT_LIVE_BYTES] = {"inuse_objects", "inuse_space", "bytes"},
        [UNIT_PEAK_BYTES] = {"peak_objects", "peak_space", "bytes"},
        [UNIT_TEMPORARY_BYTES] = {"temporary_objects", "temporary_space", "bytes"},
    };
    const struct process *first = &profile->processes.items[0];
    bool wall = unit == UNIT_TIME && first->clock == PROF_CLOCK_WALL;
    Pprof__Profile heading = PPROF__PROFILE__INIT;
    add_text(writer, "");
    write_measure(writer, names[unit][0], "count");
    heading.default_measure_text =
        write_measure(writer, wall ? "wall" : names[unit][1], names[unit][2]);
    if (profile->processes.count == 1) {
        heading.start_time = (int64_t)first->start;
        heading.duration = first->duration;
    }
    pprof__profile__pack_to_buffer(&heading, &writer->buffer);
}

static void write_modules(struct writer *writer, const struct profile *profile)
{
    for (uint32_t number = 1; number < profile->modules.count; number++) {
        Pprof__Module module = PPROF__MODULE__INIT;
        module.number = number;
        module.path_text = add_text(writer, profile_module(profile, number)->path);
        module.build_id_text = add_text(writer, profile_module(profile, number)->build_id);
        module.has_functions = true;
        WRITE_ITEM(writer, modules, &module);
    }
}

/* Its one frame has the same number. */
static void write_function(struct writer *writer, struct profile *profile, uint32_t number)
{
    const struct function *row = profile_function(profile, number);
    Pprof__Function function = PPROF__FUNCTION__INIT;
    function.number = number;
    function.name_text = add_text(writer, profile_demangled_name(profile, number));
    /* Where both names are equal pprof tidies them as C++, which would erase "<kernel>". */
    if (!function_is(row, FUNCTION_STAND_IN))
        function.linkage_name_text = add_text(writer, row->key.name);
    function.file_text = add_text(writer, row->key.file);
    function.line = row->line;
    WRITE_ITEM(writer, functions, &function);

    Pprof__Line line = PPROF__LINE__INIT;
    line.function = number;
    line.line = row->line;
    Pprof__Frame frame = PPROF__FRAME__INIT;
    frame.number = number;
    frame.module = row->module;
    frame.lines = (Pprof__Line *[]){&line};
    frame.n_lines = 1;
    WRITE_ITEM(writer, frames, &frame);
}

static void write_stacks(struct writer *writer, struct profile *profile, const struct tree *tree)
{
    bool *written = allocate(profile->functions.count, sizeof *written);
    LIST(uint64_t) frames = {0};
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        if (!written[node->function])
            write_function(writer, profile, node->function);
        written[node->function] = true;

        frames.count = 0;
        for (uint32_t above = number; above != TREE_ROOT; above = tree_node(tree, above)->parent)
            *LIST_APPEND(&frames) = tree_node(tree, above)->function;
        int64_t count = tree->unit == UNIT_TIME ? node->calls : node->self.count;
        int64_t amounts[] = {count, node->self.amount};
        Pprof__Stack stack = PPROF__STACK__INIT;
        stack.frames = frames.items;
        stack.n_frames = frames.count;
        stack.amounts = amounts;
        stack.n_amounts = COUNT_OF(amounts);
        WRITE_ITEM(writer, stacks, &stack);
    }
    free(frames.items);
    free(written);
}

static bool write_compressed(struct profile *profile, const struct tree *tree, FILE *out,
                             struct error *error)
{
    struct writer writer = {{append}, gzdopen(dup(fileno(out)), "wb"), 0};
    if (!writer.file)
        return FAIL(error, "cannot start to compress the report");
    write_heading(&writer, profile, tree->unit);
    write_modules(&writer, profile);
    write_stacks(&writer, profile, tree);
    int status;
    gzerror(writer.file, &status);
    return (gzclose(writer.file) == Z_OK && status == Z_OK) ||
           FAIL(error, "cannot write the report: %s", strerror(errno));
}

bool write_pprof(const struct report *report, const struct output *output, struct error *error)
{
    struct tree stacks;
    stacks_build(&stacks, report);
    bool written = stacks_fit(&stacks, true, error) &&
                   write_compressed(report->profile, &stacks, output->stream, error);
    tree_free(&stacks);
    return written;
}
