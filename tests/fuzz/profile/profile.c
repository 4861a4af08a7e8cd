/* Reads a profile, and writes a view of it in each format. */
#include "abi/container.h"
#include "analysis/difference.h"
#include "output/output.h"
#include "read/load.h"

#include <string.h>
#include <zlib.h>

/* Otherwise hardly any mutation would get past the checksums. */
static void repair_checksums(unsigned char *bytes, size_t size)
{
    struct prof_chunk_header header;
    size_t offset = sizeof(struct prof_file_header);
    for (; offset + sizeof header <= size; offset += sizeof header + header.size) {
        memcpy(&header, bytes + offset, sizeof header);
        if (header.size > size - offset - sizeof header)
            return;
        uLong sum = crc32(0, bytes + offset, offsetof(struct prof_chunk_header, checksum));
        header.checksum = (uint32_t)crc32(sum, bytes + offset + sizeof header, header.size);
        memcpy(bytes + offset, &header, sizeof header);
    }
}

static bool load(struct profile *profile, unsigned char *bytes, size_t size, unsigned choice)
{
    profile_init(profile, &(struct selection){.by_thread = choice & 1,
                                              .thread = choice % 7 ? NULL : "1",
                                              .samples = true});
    struct load_options options = {.symbols.no_files = true};
    struct loader loader;
    struct error error;
    FILE *file = fmemopen(bytes, size, "r");
    loader_start(&loader, profile, &options);
    loader_add_stream(&loader, "input", file, &error);
    fclose(file);
    return loader_finish(&loader) != LOAD_NOTHING;
}

static void write_report(const struct report *report)
{
    static FILE *sink;
    if (!sink)
        sink = fopen("/dev/null", "we");
    struct output output = {
        .stream = sink, .addresses = ADDRESS_OCTAL, .colour = true, .base_name = "base"};
    struct error error;
    write_text(report, &output, &error);
    write_json(report, &output, &error);
    write_csv(report, &output, &error);
    if (report->view & (VIEW_TREE | VIEW_GRAPH))
        write_dot(report, &output, &error);
    write_summary(report->profile, sink);
}

static unsigned take(unsigned *choice, unsigned options)
{
    unsigned taken = *choice % options;
    *choice /= options;
    return taken;
}

static void show(struct profile *profile, unsigned choice)
{
    static const char *const patterns[] = {"*", "main", "*e*", "main/*"};
    struct query query = {.flat = {.rule = RULE_SELF, .zeros = true, .demangle = true}};
    query.view = (enum view)(1U << take(&choice, 4));
    query.unit = (enum tree_unit)take(&choice, 3);
    query.no_statics = take(&choice, 2);
    query.for_reading = take(&choice, 2);
    bool may_invert = query.view == VIEW_TREE;
    for (unsigned count = take(&choice, 4); count; count--) {
        struct step step = {
            .kind = (enum step_kind)(1U << take(&choice, 8)), .depth = 3, .percent = 2};
        step.pattern = patterns[take(&choice, COUNT_OF(patterns))];
        if (step.kind & INVERTING_STEPS && !may_invert)
            continue;
        may_invert &= !(step.kind & INVERTING_STEPS);
        *LIST_APPEND(&query.steps) = step;
    }
    struct report report;
    struct error error;
    if (report_build(&report, profile, &query, &error))
        write_report(&report);
    report_free(&report);
    free(query.steps.items);
}

int LLVMFuzzerTestOneInput(const unsigned char *input, size_t size)
{
    if (!size)
        return 0;
    unsigned char *bytes = memcpy(allocate(size, 1), input, size);
    unsigned choice = (unsigned)crc32_z(0, input, size);
    repair_checksums(bytes, size);
    struct profile profile;
    struct profile base;
    bool has_base = load(&base, bytes, size - size / 8, choice) && take(&choice, 2);
    if (load(&profile, bytes, size, choice)) {
        if (has_base)
            subtract_profile(&profile, &base);
        show(&profile, choice);
    }
    profile_free(&profile);
    profile_free(&base);
    free(bytes);
    return 0;
}
