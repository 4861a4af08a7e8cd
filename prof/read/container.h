/* Reads the container of abi/container.h a chunk at a time, in either byte order. Errors give the
 * cause, and leave naming the file to the caller. */
#ifndef PROF_READ_CONTAINER_H
#define PROF_READ_CONTAINER_H

#include "abi/container.h"
#include "base/cursor.h"
#include "base/message.h"

#include <stdio.h>

struct container {
    FILE *file;
    uint16_t kind; /* prof_file_kind */
    bool swapped;
    uint64_t offset; /* of the next chunk */
    uint64_t chunks_read;
    bool out_of_order; /* container_seek was used, so the chunks cannot be counted */
    unsigned char *buffer;
    size_t capacity;
};

struct chunk {
    uint32_t type;
    uint64_t offset;    /* of its header in the file */
    struct cursor data; /* valid until the next chunk is read */
};

enum chunk_result {
    CHUNK_READ,
    CHUNK_END,     /* the file is complete */
    CHUNK_DAMAGED, /* cut short or corrupt, as the error says; earlier chunks were sound */
};

/* The prof_file_kind that a file's first bytes announce, or 0 if it is no container. */
unsigned container_kind(const unsigned char *head, size_t size);

/* Reads the header from the file's current position. The file stays the caller's. */
bool container_open(struct container *container, FILE *file, struct error *error);
void container_close(struct container *container);

enum chunk_result container_next(struct container *container, struct chunk *chunk,
                                 struct error *error);

/* Makes the chunk at this offset the next one. */
bool container_seek(struct container *container, uint64_t offset, struct error *error);

#endif
