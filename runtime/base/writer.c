/* The buffer holds finished chunks, then room for the current chunk's header at chunk_start, its
 * finished records, and from record_start the fields of a record whose length is not yet known. */
#include "base/writer.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/write.h"

#include <errno.h>

enum { FIRST_CAPACITY = 128 << 10, FLUSH_SIZE = 60 << 10, NUMBER_SIZE_LIMIT = 10 };

static bool make_room(struct prof_writer *writer, size_t size)
{
    if (writer->error)
        return false;
    if (size <= writer->capacity - writer->used)
        return true;
    if (writer->used + size > PROF_CHUNK_SIZE_LIMIT) {
        writer->error = -E2BIG;
        return false;
    }
    size_t capacity = 2 * (writer->used + size) + FIRST_CAPACITY;
    unsigned char *buffer = prof_map(capacity);
    if (!buffer) {
        writer->error = -ENOMEM;
        return false;
    }
    prof_copy(buffer, writer->buffer, writer->used);
    prof_unmap(writer->buffer, writer->capacity);
    writer->buffer = buffer;
    writer->capacity = capacity;
    return true;
}

static void append(struct prof_writer *writer, const void *bytes, size_t size)
{
    if (!make_room(writer, size))
        return;
    prof_copy(writer->buffer + writer->used, bytes, size);
    writer->used += size;
}

static size_t encode(unsigned char *bytes, uint64_t number)
{
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (unsigned char)(number | 0x80);
    bytes[size++] = (unsigned char)number;
    return size;
}

static struct prof_chunk_header make_header(uint32_t type, const void *head, size_t head_size,
                                            const void *body, size_t body_size)
{
    struct prof_chunk_header header = {.type = type, .size = (uint32_t)(head_size + body_size)};
    header.checksum = prof_checksum(0, &header, offsetof(struct prof_chunk_header, checksum));
    header.checksum = prof_checksum(header.checksum, head, head_size);
    header.checksum = prof_checksum(header.checksum, body, body_size);
    return header;
}

static void count_chunk(struct prof_writer *writer, const struct prof_chunk_header *header)
{
    writer->chunk_count++;
    writer->size += sizeof *header + header->size;
}

static void end_chunk(struct prof_writer *writer)
{
    uint32_t type = writer->chunk_type;
    writer->chunk_type = 0;
    if (!type || writer->error)
        return;
    size_t records = writer->chunk_start + sizeof(struct prof_chunk_header);
    if (writer->used == records) {
        writer->used = writer->chunk_start;
        return;
    }
    struct prof_chunk_header header =
        make_header(type, writer->buffer + records, writer->used - records, NULL, 0);
    prof_copy(writer->buffer + writer->chunk_start, &header, sizeof header);
    count_chunk(writer, &header);
}

void prof_writer_open(struct prof_writer *writer, int descriptor, enum prof_file_kind kind)
{
    struct prof_file_header header = {
        .byte_order = PROF_FILE_BYTE_ORDER, .version = PROF_FILE_VERSION, .kind = (uint16_t)kind};
    prof_copy(header.magic, PROF_FILE_MAGIC, sizeof header.magic);
    prof_zero(writer, sizeof *writer);
    writer->descriptor = descriptor;
    writer->size = sizeof header;
    append(writer, &header, sizeof header);
}

void prof_writer_chunk(struct prof_writer *writer, uint32_t type)
{
    end_chunk(writer);
    if (!make_room(writer, sizeof(struct prof_chunk_header)))
        return;
    writer->chunk_type = type;
    writer->chunk_start = writer->used;
    writer->used += sizeof(struct prof_chunk_header);
    writer->record_start = writer->used;
}

void prof_writer_number(struct prof_writer *writer, uint64_t number)
{
    if (make_room(writer, NUMBER_SIZE_LIMIT))
        writer->used += encode(writer->buffer + writer->used, number);
}

void prof_writer_numbers(struct prof_writer *writer, const uint64_t *numbers, size_t count)
{
    for (size_t index = 0; index < count; index++)
        prof_writer_number(writer, numbers[index]);
}

void prof_writer_bytes(struct prof_writer *writer, const void *bytes, size_t size)
{
    prof_writer_number(writer, size);
    append(writer, bytes, size);
}

void prof_writer_string(struct prof_writer *writer, const char *text)
{
    prof_writer_bytes(writer, text, text ? prof_length(text) : 0);
}

void prof_writer_end_record(struct prof_writer *writer)
{
    if (!make_room(writer, NUMBER_SIZE_LIMIT))
        return;
    unsigned char *record = writer->buffer + writer->record_start;
    size_t size = writer->used - writer->record_start;
    unsigned char length[NUMBER_SIZE_LIMIT];
    size_t shift = encode(length, size);
    while (size--)
        record[size + shift] = record[size];
    prof_copy(record, length, shift);
    writer->used += shift;
    writer->record_start = writer->used;
    if (writer->used < FLUSH_SIZE)
        return;
    uint32_t type = writer->chunk_type;
    prof_writer_flush(writer);
    prof_writer_chunk(writer, type);
}

void prof_writer_flush(struct prof_writer *writer)
{
    end_chunk(writer);
    if (!writer->error && writer->used)
        writer->error = prof_write_all(writer->descriptor, writer->buffer, writer->used);
    writer->used = 0;
}

void prof_writer_raw_chunk(struct prof_writer *writer, uint32_t type, const void *head,
                           size_t head_size, const void *body, size_t body_size)
{
    end_chunk(writer);
    if (!writer->error && head_size + body_size > PROF_CHUNK_SIZE_LIMIT)
        writer->error = -E2BIG;
    if (writer->error)
        return;
    struct prof_chunk_header header = make_header(type, head, head_size, body, body_size);
    append(writer, &header, sizeof header);
    append(writer, head, head_size);
    prof_writer_flush(writer);
    if (!writer->error && body_size)
        writer->error = prof_write_all(writer->descriptor, body, body_size);
    count_chunk(writer, &header);
}

int prof_writer_close(struct prof_writer *writer)
{
    prof_writer_chunk(writer, PROF_CHUNK_END);
    prof_writer_number(writer, writer->chunk_count);
    prof_writer_end_record(writer);
    prof_writer_flush(writer);
    prof_unmap(writer->buffer, writer->capacity);
    writer->buffer = NULL;
    writer->capacity = 0;
    return writer->error;
}
