#include "base/writer.h"

#include "suite.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

enum { TYPE = 77, RECORD_COUNT = 20000, LONG_RECORD = 5000, LONG_SIZE = 300000 };

static unsigned char noise[LONG_SIZE];

START_TEST(checksums_as_zlib_does)
{
    unsigned seed = 1;
    for (size_t index = 0; index < sizeof noise; index++)
        noise[index] = (unsigned char)rand_r(&seed);
    for (unsigned size = 0; size < sizeof noise - 16; size += size < 400 ? 1 : size) {
        uint32_t start = (uint32_t)rand_r(&seed);
        ck_assert_uint_eq(prof_checksum(start, noise + size % 16, size),
                          crc32(start, noise + size % 16, size));
    }
}

static uint64_t read_number(const unsigned char **cursor)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        number |= (uint64_t)(**cursor & 0x7f) << shift;
        if (*(*cursor)++ < 0x80)
            return number;
    }
}

static uint64_t number_in(size_t record)
{
    return UINT64_MAX >> record % 64;
}

static size_t size_in(size_t record)
{
    return record == LONG_RECORD ? LONG_SIZE : record % 200;
}

/* Returns the number of the next record. */
static size_t check_records(const unsigned char *cursor, const unsigned char *end, size_t record)
{
    for (; cursor < end; record++) {
        size_t length = read_number(&cursor);
        const unsigned char *next = cursor + length;
        if (read_number(&cursor) != number_in(record) || read_number(&cursor) != size_in(record) ||
            cursor + size_in(record) != next || next > end)
            ck_abort_msg("record %zu", record);
        cursor = next;
    }
    return record;
}

START_TEST(splits_long_lists_between_records)
{
    struct prof_writer writer;
    int file = memfd_create("profile", 0);
    prof_writer_open(&writer, file, PROF_FILE_PROFILE);
    prof_writer_chunk(&writer, TYPE + 1);
    prof_writer_chunk(&writer, TYPE);
    for (size_t record = 0; record < RECORD_COUNT; record++) {
        prof_writer_number(&writer, number_in(record));
        prof_writer_bytes(&writer, noise, size_in(record));
        prof_writer_end_record(&writer);
    }
    ck_assert_int_eq(prof_writer_close(&writer), 0);
    ck_assert_uint_eq(lseek(file, 0, SEEK_END), writer.size);

    const unsigned char *start = mmap(NULL, writer.size, PROT_READ, MAP_PRIVATE, file, 0);
    const unsigned char *cursor = start + sizeof(struct prof_file_header);
    size_t records = 0;
    for (size_t chunks = 0;; chunks++) {
        struct prof_chunk_header header;
        memcpy(&header, cursor, sizeof header);
        ck_assert_uint_eq(header.checksum,
                          crc32(crc32(0, cursor, 8), cursor + sizeof header, header.size));
        cursor += sizeof header;
        if (header.type == PROF_CHUNK_END) {
            ck_assert(chunks > 1 && read_number(&cursor) == 1 && read_number(&cursor) == chunks);
            break;
        }
        ck_assert_uint_eq(header.type, TYPE);
        records = check_records(cursor, cursor + header.size, records);
        cursor += header.size;
    }
    ck_assert_uint_eq(records, RECORD_COUNT);
    ck_assert_ptr_eq(cursor, start + writer.size);
}

START_TEST(keeps_the_first_error)
{
    struct prof_writer writer;
    prof_writer_open(&writer, open("/dev/full", O_WRONLY), PROF_FILE_TRACE);
    prof_writer_raw_chunk(&writer, TYPE, "a", 1, noise, sizeof noise);
    prof_writer_raw_chunk(&writer, TYPE, NULL, 0, noise, PROF_CHUNK_SIZE_LIMIT + 1);
    ck_assert_int_eq(prof_writer_close(&writer), -ENOSPC);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, checksums_as_zlib_does);
    tcase_add_test(tests, splits_long_lists_between_records);
    tcase_add_test(tests, keeps_the_first_error);
}
