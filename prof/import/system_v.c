/* System V's mon.out: a header, its cells, and then 16-bit buckets to the end of the file. */
#include "import/histogram.h"
#include "import/import.h"

#include <string.h>

enum { RATE = 100, CELL_LIMIT = 1 << 24 };

struct header {
    uint64_t low;
    uint64_t high;
    int32_t cell_count; /* padding follows, which may hold anything */
};

struct cell {
    uint64_t address; /* 0 in a cell that was never used */
    int64_t calls;
};

/* The file has no magic number, so this asks only whether it could be one. */
bool is_system_v(const unsigned char *head, size_t size)
{
    struct header header;
    if (size < sizeof header)
        return false;
    memcpy(&header, head, sizeof header);
    return header.low < header.high && header.high >> 47 == 0 &&
           (header.high - header.low) >> 32 == 0 && header.cell_count >= 0 &&
           header.cell_count < CELL_LIMIT;
}

static bool read_cells(struct histogram *histogram, FILE *file, int32_t count, struct error *error)
{
    for (int32_t i = 0; i < count; i++) {
        struct cell cell;
        if (!read_exactly(file, &cell, sizeof cell, "the counts of a System V mon.out", error))
            return false;
        if (cell.calls < 0)
            return FAIL(error, "not a profile, or a System V mon.out with a negative count");
        if (cell.address)
            *LIST_APPEND(&histogram->sites) = (struct arc){cell.address, cell.calls, 0};
    }
    return true;
}

static bool read_contents(struct histogram *histogram, FILE *file, struct error *error)
{
    struct header header;
    if (!read_exactly(file, &header, sizeof header, "the header", error) ||
        !read_cells(histogram, file, header.cell_count, error))
        return false;
    long start = ftell(file);
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) - start : -1;
    if (size < 0 || size % 2 || fseek(file, start, SEEK_SET) != 0)
        return FAIL(error, "truncated in the histogram of a System V mon.out");
    return histogram_read_buckets(histogram, file, header.low, header.high, (uint64_t)size / 2,
                                  error);
}

bool read_system_v(struct loader *loader, const char *path, FILE *file, struct error *error)
{
    struct histogram histogram = {.rate = RATE};
    bool loaded =
        read_contents(&histogram, file, error) && histogram_load(&histogram, loader, path, error);
    histogram_free(&histogram);
    return loaded;
}
