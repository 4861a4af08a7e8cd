#include "annotate/listing.h"

#include "base/number.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* The lines of a function that a listing shows. */
struct span {
    uint32_t first;
    uint32_t last_sampled;
    uint32_t end; /* where the next function starts */
};

typedef LIST(struct sample) sample_list;

static bool belongs_to(const struct profile *profile, uint32_t row, uint32_t function)
{
    return row == function || profile_function(profile, row)->owner == function;
}

/* The plugin and the line tables may spell one path differently. */
static bool same_file(const char *left, const char *right)
{
    return strcmp(base_name(left), base_name(right)) == 0;
}

static int compare_lines(const void *left, const void *right)
{
    return COMPARE(((const struct sample *)left)->line, ((const struct sample *)right)->line);
}

/* A function that was not instrumented has no file of its own, and takes that of its samples. */
static const char *file_of(const struct profile *profile, uint32_t function)
{
    const struct function *row = profile_function(profile, function);
    const struct sample *first = NULL;
    for (size_t i = 0; !row->line && i < profile->samples.count; i++) {
        const struct sample *sample = &profile->samples.items[i];
        if (sample->function == function && sample->line && (!first || sample->time > first->time))
            first = sample;
    }
    return first ? first->file : row->key.file;
}

static sample_list samples_in(const struct profile *profile, const struct listing *listing)
{
    uint32_t start = profile_function(profile, listing->function)->line;
    sample_list samples = {0};
    for (size_t i = 0; i < profile->samples.count; i++) {
        const struct sample *sample = &profile->samples.items[i];
        if (belongs_to(profile, sample->function, listing->function) && sample->line &&
            sample->line >= start && same_file(sample->file, listing->file))
            *LIST_APPEND(&samples) = *sample;
    }
    LIST_SORT(&samples, compare_lines);
    return samples;
}

static struct span span_of(const struct profile *profile, const struct listing *listing,
                           const sample_list *samples)
{
    uint32_t start = profile_function(profile, listing->function)->line;
    struct span span = {start, start, UINT32_MAX};
    if (samples->count) {
        span.first = start ? start : samples->items[0].line;
        span.last_sampled = samples->items[samples->count - 1].line;
    }
    if (!start)
        span.end = span.last_sampled + 1;
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *other = profile_function(profile, number);
        if (other->key.file == listing->file && !function_is(other, FUNCTION_MARK) &&
            other->line > span.last_sampled && other->line < span.end)
            span.end = other->line;
    }
    return span;
}

static FILE *open_regular(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    errno = EINVAL;
    return S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
}

/* Below the directory, the longest tail of the path that is there. */
static __attribute__((nonnull(1))) FILE *open_source(const char *path, const char *directory)
{
    for (const char *tail = path; directory && tail; tail = strchr(tail + 1, '/')) {
        char *candidate = format_text("%s/%s", directory, tail);
        FILE *file = open_regular(candidate);
        free(candidate);
        if (file || !*tail)
            return file;
    }
    return open_regular(path);
}

static void warn_if_edited(FILE *file, const struct profile *profile, const struct listing *listing)
{
    uint32_t module = profile_function(profile, listing->function)->module;
    struct stat program, source;
    if (stat(profile_module(profile, module)->path, &program) == 0 &&
        fstat(fileno(file), &source) == 0 && source.st_mtime > program.st_mtime)
        print_warning("%s is newer than the program, so its lines may have moved", listing->file);
}

static size_t indentation(const char *text)
{
    return strspn(text, " \t");
}

/* Nothing records where a function ends; a brace that is indented like its start is a fair sign. */
static bool ends_function(const struct listing *listing, const char *text)
{
    size_t indent = indentation(text);
    return text[indent] == '}' && indent <= indentation(listing->lines.items[0].text);
}

static void read_lines(struct listing *listing, FILE *file, struct span span)
{
    char *text = NULL;
    size_t capacity = 0;
    for (uint32_t number = 1; number < span.end && getline(&text, &capacity, file) > 0; number++) {
        if (number < span.first)
            continue;
        text[strcspn(text, "\r\n")] = '\0';
        *LIST_APPEND(&listing->lines) = (struct listed_line){number, 0, format_text("%s", text)};
        if (number >= span.last_sampled && ends_function(listing, text))
            break;
    }
    free(text);
}

/* Lines that were read come first, and without a gap; any others are added bare. */
static void add_times(struct listing *listing, const sample_list *samples)
{
    size_t next = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const struct sample *sample = &samples->items[i];
        while (next < listing->lines.count && listing->lines.items[next].number < sample->line)
            next++;
        if (next == listing->lines.count)
            LIST_APPEND(&listing->lines)->number = sample->line;
        listing->lines.items[next].time += sample->time;
        listing->elsewhere -= sample->time;
    }
}

void listing_build(struct listing *listing, const struct profile *profile, uint32_t function,
                   const char *source_directory)
{
    *listing = (struct listing){.function = function, .file = file_of(profile, function)};
    for (uint32_t row = 1; row < profile->functions.count; row++)
        if (belongs_to(profile, row, function))
            listing->time += function_self(profile_function(profile, row)).amount;
    listing->elsewhere = listing->time;

    sample_list samples = samples_in(profile, listing);
    struct span span = span_of(profile, listing, &samples);
    FILE *file = span.first ? open_source(listing->file, source_directory) : NULL;
    if (file) {
        warn_if_edited(file, profile, listing);
        read_lines(listing, file, span);
        fclose(file);
    } else if (span.first) {
        print_warning("%s: %s; name its directory with --source-dir", listing->file,
                      strerror(errno));
    }
    add_times(listing, &samples);
    if (listing->time && !samples.count)
        print_warning("no line table covers the time of %s; build it with profcc, or with -g",
                      profile_function(profile, function)->key.name);
    free(samples.items);
}

void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->lines.count; i++)
        free(listing->lines.items[i].text);
    free(listing->lines.items);
}
