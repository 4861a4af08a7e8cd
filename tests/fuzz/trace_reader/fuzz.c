/* Every view of a trace. Checksums are repaired first, so that changes reach the parsers. */
#include "trace/load.h"
#include "trace/views.h"

#include <string.h>
#include <zlib.h>

/* Also steps over what lies between the parts of a file that wraps. */
static void repair_checksums(unsigned char *bytes, size_t size)
{
    struct prof_chunk_header header;
    for (size_t at = sizeof(struct prof_file_header); at + sizeof header <= size;) {
        memcpy(&header, bytes + at, sizeof header);
        if (!header.type || header.type > 2 * PROF_CHUNK_FIRST_TRACE ||
            header.size > size - at - sizeof header) {
            at++;
            continue;
        }
        uLong sum = crc32(0, bytes + at, offsetof(struct prof_chunk_header, checksum));
        header.checksum = (uint32_t)crc32(sum, bytes + at + sizeof header, header.size);
        memcpy(bytes + at, &header, sizeof header);
        at += sizeof header + header.size;
    }
}

static void show_every_view(struct trace *trace, struct trace_window window)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "we");
    trace_write_summary(trace, nowhere);
    trace_write_text(trace, window, window.from, nowhere);
    trace_write_chrome(trace, window, nowhere);
    trace_write_latency(trace, window, LATENCY_TEXT, &(struct output){.stream = nowhere});

    struct profile profile;
    profile_init(&profile, NULL);
    trace_fill_profile(trace, window, &profile);
    for (uint32_t node = 0; node < tree_size(&profile.tree); node++)
        if (trace_duration(trace) < INT32_MAX && tree_node(&profile.tree, node)->self.amount < 0)
            abort();
    profile_free(&profile);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    unsigned char *bytes = memcpy(allocate(size, 1), data, size);
    repair_checksums(bytes, size);
    FILE *file = fmemopen(bytes, size, "rb");
    struct trace trace = {0};
    struct error error;
    if (trace_add_file(&trace, "input", file, &error) && trace_settle(&trace, NULL, &error))
        show_every_view(&trace,
                        size % 2 ? TRACE_WHOLE_WINDOW : (struct trace_window){20000, 70000});
    trace_free(&trace);
    fclose(file);
    free(bytes);
    return 0;
}
