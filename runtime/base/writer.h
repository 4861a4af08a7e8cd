/* Writes the container of abi/container.h. All of this is async-signal-safe.
 *
 * The first error is kept and what follows it is dropped, so callers check only at the end. */
#ifndef PROF_BASE_WRITER_H
#define PROF_BASE_WRITER_H

#include "abi/container.h"

#include <stddef.h>

struct prof_writer {
    int descriptor;
    int error;            /* a negated errno, or 0 */
    uint64_t chunk_count; /* written so far */
    uint64_t size;        /* of the file so far, with what is still buffered of whole chunks */

    unsigned char *buffer;
    size_t capacity, used;
    size_t chunk_start, record_start;
    uint32_t chunk_type;
};

/* Writes the file's header. The descriptor stays the caller's. */
void prof_writer_open(struct prof_writer *writer, int descriptor, enum prof_file_kind kind);

/* Ends the current chunk, if any, and begins another. One without records is left out, and a long
 * one is split between records. */
void prof_writer_chunk(struct prof_writer *writer, uint32_t type);

/* A record is its fields, then prof_writer_end_record. A null string is an empty one. */
void prof_writer_number(struct prof_writer *writer, uint64_t number);
void prof_writer_string(struct prof_writer *writer, const char *text);
void prof_writer_bytes(struct prof_writer *writer, const void *bytes, size_t size);
void prof_writer_end_record(struct prof_writer *writer);

#define PROF_WRITE_NUMBERS(writer, ...)                                                            \
    prof_writer_numbers(writer, (const uint64_t[]){__VA_ARGS__},                                   \
                        sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))
void prof_writer_numbers(struct prof_writer *writer, const uint64_t *numbers, size_t count);

/* Ends the current chunk and writes one that holds two runs of bytes, without copying them. */
void prof_writer_raw_chunk(struct prof_writer *writer, uint32_t type, const void *head,
                           size_t head_size, const void *body, size_t body_size);

/* Ends the current chunk and writes out what is buffered. */
void prof_writer_flush(struct prof_writer *writer);

/* Writes the END chunk and frees the buffer. Returns 0 or a negated errno. */
int prof_writer_close(struct prof_writer *writer);

/* zlib's crc32: start with 0. */
uint32_t prof_checksum(uint32_t checksum, const void *bytes, size_t size);

#endif
