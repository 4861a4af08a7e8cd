/* gmon.out, System V's mon.out and merged profiles. */
#include "import/import.h"
#include "abi/container.h"
#include "merged/merged.h"
#include "output/output.h"

#include <string.h>
#include <zlib.h>

/* Without this the fuzzer would get no further than the first checksum. */
static void repair_checksums(unsigned char *file, size_t size)
{
    struct prof_chunk_header header;
    for (size_t at = sizeof(struct prof_file_header); at + sizeof header <= size;) {
        memcpy(&header, file + at, sizeof header);
        if (header.size > size - at - sizeof header)
            return;
        uLong checksum = crc32(0, file + at, offsetof(struct prof_chunk_header, checksum));
        header.checksum = (uint32_t)crc32(checksum, file + at + sizeof header, header.size);
        memcpy(file + at, &header, sizeof header);
        at += sizeof header + header.size;
    }
}

static void show(struct profile *profile, enum view view, FILE *out)
{
    struct report report;
    struct error error;
    struct query query = {.view = view, .flat.rule = RULE_SELF};
    if (report_build(&report, profile, &query, &error))
        write_text(&report, &(struct output){.stream = out}, &error);
    report_free(&report);
}

static void load_twice(FILE *file, FILE *out)
{
    static const struct input_format formats[] = {
        {"gmon", is_gmon, .read = read_gmon},
        {"merged", is_merged, .read = read_merged},
        {"System V", is_system_v, .read = read_system_v},
        {0},
    };
    struct load_options options = {{.no_files = true}, .formats = formats};
    struct profile profile;
    struct loader loader;
    struct error error;
    profile_init(&profile, &(struct selection){.samples = true});
    loader_start(&loader, &profile, &options);
    for (int round = 0; round < 2; round++) {
        rewind(file);
        loader_add_stream(&loader, "input", file, &error);
    }
    if (loader_finish(&loader) != LOAD_NOTHING) {
        show(&profile, VIEW_FLAT, out);
        show(&profile, VIEW_TREE, out);
        write_merged(&profile, out);
    }
    profile_free(&profile);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    if (!size)
        return 0;
    unsigned char *bytes = memcpy(allocate(size, 1), data, size);
    if (is_merged(bytes, size))
        repair_checksums(bytes, size);
    FILE *file = fmemopen(bytes, size, "rb");
    FILE *out = fopen("/dev/null", "w");
    load_twice(file, out);
    fclose(out);
    fclose(file);
    free(bytes);
    return 0;
}
