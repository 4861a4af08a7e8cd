#include "read/container.h"

#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

static bool has_magic(const unsigned char *head, size_t size)
{
    size_t compared = size < PROF_FILE_MAGIC_SIZE ? size : PROF_FILE_MAGIC_SIZE;
    return memcmp(head, PROF_FILE_MAGIC, compared) == 0;
}

static bool parse_header(struct container *container, const unsigned char *head, size_t size,
                         struct error *error)
{
    if (!size)
        return FAIL(error, "the file is empty");
    if (!has_magic(head, size))
        return FAIL(error, "not a profile or trace that prof knows");
    if (size < sizeof(struct prof_file_header))
        return FAIL(error, "truncated in its header, after %zu bytes", size);
    struct cursor header = cursor_over(head, size, false);
    cursor_take(&header, PROF_FILE_MAGIC_SIZE);
    uint32_t order = (uint32_t)cursor_fixed(&header, sizeof order);
    container->swapped = header.swapped = order != PROF_FILE_BYTE_ORDER;
    if (header.swapped && __builtin_bswap32(order) != PROF_FILE_BYTE_ORDER)
        return FAIL(error, "corrupt header: unknown byte order");
    unsigned version = (unsigned)cursor_fixed(&header, sizeof(uint16_t));
    container->kind = (uint16_t)cursor_fixed(&header, sizeof(uint16_t));
    if (version > PROF_FILE_VERSION)
        return FAIL(error, "format version %u is newer than this prof reads (%d); upgrade profpass",
                    version, PROF_FILE_VERSION);
    if (!version)
        return FAIL(error, "corrupt header: format version 0");
    return true;
}

unsigned container_kind(const unsigned char *head, size_t size)
{
    struct container container;
    struct error ignored;
    return parse_header(&container, head, size, &ignored) ? container.kind : 0;
}

bool container_open(struct container *container, FILE *file, struct error *error)
{
    unsigned char head[sizeof(struct prof_file_header)];
    *container = (struct container){.file = file, .offset = sizeof head};
    size_t size = fread(head, 1, sizeof head, file);
    if (ferror(file))
        return FAIL(error, "cannot read: %s", strerror(errno));
    return parse_header(container, head, size, error);
}

void container_close(struct container *container)
{
    free(container->buffer);
    container->buffer = NULL;
    container->capacity = 0;
}

static bool read_exactly(struct container *container, void *bytes, size_t size, struct error *error)
{
    size_t got = fread(bytes, 1, size, container->file);
    container->offset += got;
    if (got == size)
        return true;
    if (ferror(container->file))
        return FAIL(error, "cannot read byte %" PRIu64 ": %s", container->offset, strerror(errno));
    return FAIL(error, "truncated after %" PRIu64 " bytes", container->offset);
}

static bool read_chunk(struct container *container, struct chunk *chunk, struct error *error)
{
    unsigned char bytes[sizeof(struct prof_chunk_header)];
    chunk->offset = container->offset;
    if (!read_exactly(container, bytes, sizeof bytes, error))
        return false;
    struct cursor header = cursor_over(bytes, sizeof bytes, container->swapped);
    chunk->type = (uint32_t)cursor_fixed(&header, sizeof(uint32_t));
    uint32_t size = (uint32_t)cursor_fixed(&header, sizeof size);
    uint32_t checksum = (uint32_t)cursor_fixed(&header, sizeof checksum);
    if (size > PROF_CHUNK_SIZE_LIMIT)
        return FAIL(error, "corrupt at byte %" PRIu64 ": a chunk is over the limit of %d MiB",
                    chunk->offset, PROF_CHUNK_SIZE_LIMIT >> 20);
    if (size >= container->capacity) {
        container->capacity = (size_t)size + 1;
        container->buffer = reallocate(container->buffer, container->capacity, 1);
    }
    if (!read_exactly(container, container->buffer, size, error))
        return false;
    uLong actual = crc32(0, bytes, offsetof(struct prof_chunk_header, checksum));
    if (crc32(actual, container->buffer, size) != checksum)
        return FAIL(error, "corrupt at byte %" PRIu64 ": wrong checksum", chunk->offset);
    chunk->data = cursor_over(container->buffer, size, container->swapped);
    return true;
}

static bool check_end(struct container *container, struct chunk *end, struct error *error)
{
    struct cursor record = cursor_record(&end->data);
    uint64_t written = field_number(&record);
    if (!container->out_of_order && written != container->chunks_read)
        return FAIL(error, "corrupt: it has %" PRIu64 " chunks, but %" PRIu64 " were written",
                    container->chunks_read, written);
    return true;
}

enum chunk_result container_next(struct container *container, struct chunk *chunk,
                                 struct error *error)
{
    if (!read_chunk(container, chunk, error))
        return CHUNK_DAMAGED;
    if (chunk->type == PROF_CHUNK_END)
        return check_end(container, chunk, error) ? CHUNK_END : CHUNK_DAMAGED;
    container->chunks_read++;
    return CHUNK_READ;
}

bool container_seek(struct container *container, uint64_t offset, struct error *error)
{
    if (fseeko(container->file, (off_t)offset, SEEK_SET) != 0)
        return FAIL(error, "cannot seek to byte %" PRIu64 ": %s", offset, strerror(errno));
    container->offset = offset;
    container->out_of_order = true;
    return true;
}
