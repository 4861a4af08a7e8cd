#include "import/histogram.h"
#include "import/import.h"

#include <string.h>
#include <sys/gmon_out.h>

bool is_gmon(const unsigned char *head, size_t size)
{
    return size >= strlen(GMON_MAGIC) && memcmp(head, GMON_MAGIC, strlen(GMON_MAGIC)) == 0;
}

/* The fields of <sys/gmon_out.h> are arrays of bytes, none longer than a word. */
static uint64_t number(const char *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

#define NUMBER(field) number(field, sizeof(field))

static bool read_ticks(struct histogram *histogram, FILE *file, struct error *error)
{
    struct gmon_hist_hdr header;
    if (!read_exactly(file, &header, sizeof header, "a histogram's header", error))
        return false;
    uint64_t rate = NUMBER(header.prof_rate);
    if (!rate || (histogram->rate && histogram->rate != rate))
        return FAIL(error, "corrupt: a histogram's rate is zero, or differs from another's");
    histogram->rate = rate;
    return histogram_read_buckets(histogram, file, NUMBER(header.low_pc), NUMBER(header.high_pc),
                                  NUMBER(header.hist_size), error);
}

static bool read_arc(struct histogram *histogram, FILE *file, struct error *error)
{
    struct gmon_cg_arc_record arc;
    if (!read_exactly(file, &arc, sizeof arc, "a call's record", error))
        return false;
    *LIST_APPEND(&histogram->sites) =
        (struct arc){NUMBER(arc.self_pc), (int64_t)NUMBER(arc.count), NUMBER(arc.from_pc)};
    return true;
}

static bool read_record(struct histogram *histogram, FILE *file, int tag, struct error *error)
{
    if (tag == GMON_TAG_TIME_HIST)
        return read_ticks(histogram, file, error);
    if (tag == GMON_TAG_CG_ARC)
        return read_arc(histogram, file, error);
    return FAIL(error, "a record of type %d is neither a histogram nor a call", tag);
}

static bool read_records(struct histogram *histogram, const char *path, FILE *file,
                         struct error *error)
{
    struct gmon_hdr header;
    if (!read_exactly(file, &header, sizeof header, "gmon.out's header", error))
        return false;
    if (NUMBER(header.version) != GMON_VERSION)
        return FAIL(error, "a gmon.out of another version, or from another kind of machine");
    for (int tag; (tag = getc(file)) != EOF;) {
        if (read_record(histogram, file, tag, error))
            continue;
        if (!histogram->buckets.count && !histogram->sites.count)
            return false;
        print_warning("%s: %s; the report shows only what precedes that", path, error->text);
        break;
    }
    return true;
}

bool read_gmon(struct loader *loader, const char *path, FILE *file, struct error *error)
{
    struct histogram histogram = {.has_callers = true};
    bool loaded = read_records(&histogram, path, file, error) &&
                  histogram_load(&histogram, loader, path, error);
    histogram_free(&histogram);
    return loaded;
}
