#include "abi/container.h"
#include "merged/merged.h"
#include "merged/schema.h"

#include <string.h>
#include <zlib.h>

/* A damaged file loses the chunk at most, and what follows it. */
enum { FULL_CHUNK_SIZE = 1 << 16 };

typedef LIST(unsigned char) bytes;

struct writer {
    FILE *out;
    uint32_t type;
    uint64_t chunk_count;
    bytes chunk;
    bytes record;
};

static void put_number(bytes *list, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *LIST_APPEND(list) = (unsigned char)(number | 0x80);
    *LIST_APPEND(list) = (unsigned char)number;
}

static void put_counted(bytes *list, const void *data, size_t size)
{
    put_number(list, size);
    for (size_t i = 0; i < size; i++)
        *LIST_APPEND(list) = ((const unsigned char *)data)[i];
}

static void end_chunk(struct writer *writer)
{
    if (!writer->chunk.count)
        return;
    struct prof_chunk_header header = {writer->type, (uint32_t)writer->chunk.count, 0};
    uLong checksum = crc32(0, (const Bytef *)&header, offsetof(struct prof_chunk_header, checksum));
    header.checksum = (uint32_t)crc32(checksum, writer->chunk.items, header.size);
    fwrite(&header, sizeof header, 1, writer->out);
    fwrite(writer->chunk.items, 1, header.size, writer->out);
    writer->chunk.count = 0;
    writer->chunk_count++;
}

static void end_record(struct writer *writer, uint32_t type)
{
    if (type != writer->type || writer->chunk.count >= FULL_CHUNK_SIZE)
        end_chunk(writer);
    writer->type = type;
    put_counted(&writer->chunk, writer->record.items, writer->record.count);
    writer->record.count = 0;
}

static void write_record(struct writer *writer, enum record_kind kind, const void *record)
{
    for (const struct field *field = record_fields[kind]; field->size; field++) {
        union {
            uint64_t number;
            const char *text;
        } value = {0};
        memcpy(&value, (const char *)record + field->offset, field->size);
        if (field->is_text)
            put_counted(&writer->record, value.text, strlen(value.text));
        else
            put_number(&writer->record, value.number);
    }
    end_record(writer, PROF_CHUNK_FIRST_MERGED + kind);
}

#define WRITE_LIST(writer, kind, list, first)                                                      \
    for (size_t item = (first); item < (list).count; item++)                                       \
    write_record(writer, kind, &(list).items[item])

static void write_aliases(struct writer *writer, const struct profile *profile)
{
    for (uint32_t function = 1; function < profile->functions.count; function++) {
        const char *const *name = profile_function(profile, function)->aliases;
        for (; name && *name; name++)
            write_record(writer, RECORD_ALIAS, &(struct alias){function, *name});
    }
}

void write_merged(const struct profile *profile, FILE *out)
{
    struct prof_file_header header = {
        .byte_order = PROF_FILE_BYTE_ORDER, .version = PROF_FILE_VERSION, .kind = PROF_FILE_MERGED};
    memcpy(header.magic, PROF_FILE_MAGIC, sizeof header.magic);
    fwrite(&header, sizeof header, 1, out);

    struct writer writer = {.out = out};
    write_record(&writer, RECORD_TOTALS,
                 &(struct totals){profile->recorded, profile->displaced_time, true});
    WRITE_LIST(&writer, RECORD_PROCESS, profile->processes, 0);
    WRITE_LIST(&writer, RECORD_THREAD, profile->threads, 0);
    WRITE_LIST(&writer, RECORD_MODULE, profile->modules, 1);
    WRITE_LIST(&writer, RECORD_FUNCTION, profile->functions, 1);
    write_aliases(&writer, profile);
    WRITE_LIST(&writer, RECORD_NODE, profile->tree.nodes, 1);
    WRITE_LIST(&writer, RECORD_ALLOCATION, profile->tree.allocations, 0);
    for (size_t i = 0; i < profile->samples.count; i++)
        write_record(&writer, RECORD_SAMPLE,
                     &(struct stored_sample){profile->samples.items[i], .file = ""});
    WRITE_LIST(&writer, RECORD_LOSS, profile->losses, 0);
    WRITE_LIST(&writer, RECORD_CALL_SITE, profile->call_sites, 0);
    WRITE_LIST(&writer, RECORD_LINE, profile->lines, 0);
    WRITE_LIST(&writer, RECORD_HEAP_SIZE, profile->heap_sizes, 0);
    WRITE_LIST(&writer, RECORD_LOCK_NODE, profile->locks.nodes, 1);
    end_chunk(&writer);

    put_number(&writer.record, writer.chunk_count);
    end_record(&writer, PROF_CHUNK_END);
    end_chunk(&writer);
    free(writer.chunk.items);
    free(writer.record.items);
}
