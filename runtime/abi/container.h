/* The container of profiles and traces: a header, then chunks, the last of which is END.
 *
 * Fixed-width fields are in the writer's byte order. Unless its type says otherwise, a chunk holds
 * whole records. A record is its length in bytes, then its fields. Lengths and numbers are unsigned
 * LEB128; a string is its length and its bytes. Fields are only ever appended: a reader skips those
 * that it does not know and takes missing ones as zero or empty. It also skips unknown chunks. A
 * long list goes on in further chunks of the same type. One file may hold several profiles, one
 * after another, with any number of zero bytes between them. */
#ifndef PROF_ABI_CONTAINER_H
#define PROF_ABI_CONTAINER_H

#include <stdint.h>

#define PROF_FILE_MAGIC "\x89PROF\r\n\x1a"

enum {
    PROF_FILE_MAGIC_SIZE = 8,
    PROF_FILE_BYTE_ORDER = 0x01020304,
    PROF_FILE_VERSION = 2,
    PROF_CHUNK_SIZE_LIMIT = 64 << 20,
};

enum prof_file_kind { PROF_FILE_PROFILE = 1, PROF_FILE_TRACE = 2, PROF_FILE_MERGED = 3 };

struct prof_file_header {
    char magic[PROF_FILE_MAGIC_SIZE];
    uint32_t byte_order;
    uint16_t version;
    uint16_t kind;
};

struct prof_chunk_header {
    uint32_t type;
    uint32_t size;     /* of what follows, without padding */
    uint32_t checksum; /* zlib's CRC-32 of the two fields above, as stored, and what follows */
};

enum {
    /* One record: the number of chunks before this one. */
    PROF_CHUNK_END = 1,
    /* Types from here on belong to abi/profile.h, abi/trace.h and prof/merged/schema.h. */
    PROF_CHUNK_FIRST_PROFILE = 0x10,
    PROF_CHUNK_FIRST_TRACE = 0x100,
    PROF_CHUNK_FIRST_MERGED = 0x200,
};

#endif
