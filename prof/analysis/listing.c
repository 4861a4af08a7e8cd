#include "analysis/listing.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Where a function starts. */
struct start {
    const char *file;
    uint32_t line; /* 0 if unknown */
    uint32_t function;
};

struct source_file {
    const char *path;
    int open_error;
    time_t modified;
    LIST(char *) lines;
};

typedef LIST(struct start) start_list;

/* A function that was not instrumented has no file of its own, and takes its heaviest line's. */
static struct start start_of(const struct profile *profile, const struct line_index *index,
                             uint32_t function)
{
    const struct function *row = profile_function(profile, function);
    const struct source_line *heaviest = NULL;
    for (size_t i = index->starts[function]; !row->line && i < index->starts[function + 1]; i++) {
        const struct source_line *line = &index->lines.items[i].sum;
        if (line->key.number && (!heaviest || line->total.amount > heaviest->total.amount))
            heaviest = line;
    }
    return (struct start){heaviest ? heaviest->key.file : row->key.file, row->line, function};
}

static int compare_starts(const void *left_item, const void *right_item)
{
    const struct start *left = left_item;
    const struct start *right = right_item;
    if (left->file != right->file)
        return strcmp(left->file, right->file);
    return left->line != right->line ? COMPARE(left->line, right->line)
                                     : COMPARE(left->function, right->function);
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

static void close_source(struct source_file *source)
{
    for (size_t i = 0; i < source->lines.count; i++)
        free(source->lines.items[i]);
    free(source->lines.items);
}

static void read_source(struct source_file *source, const char *path, const char *directory)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    close_source(source);
    *source = (struct source_file){.path = path};
    FILE *file = open_source(path, directory);
    if (!file) {
        source->open_error = errno;
        return;
    }
    struct stat status;
    if (fstat(fileno(file), &status) == 0)
        source->modified = status.st_mtime;
    char *text = NULL;
    for (size_t capacity = 0; getline(&text, &capacity, file) > 0;) {
        bool has_mark = !source->lines.count && strncmp(text, byte_order_mark, 3) == 0;
        const char *first = has_mark ? text + 3 : text;
        *LIST_APPEND(&source->lines) = format_text("%.*s", (int)strcspn(first, "\r\n"), first);
    }
    free(text);
    fclose(file);
}

static size_t indentation(const char *text)
{
    return strspn(text, " \t");
}

/* Nothing records where a function ends; a brace that is indented like its start is a fair sign. */
static bool ends_function(const char *first, const char *text)
{
    size_t indent = indentation(text);
    return text[indent] == '}' && indent <= indentation(first);
}

/* Lists the lines that have figures; those that lie outside the function are elsewhere. */
static void add_figures(struct listing *listing, const struct line_index *index, uint32_t first)
{
    listing->elsewhere = listing->own;
    for (size_t i = index->starts[listing->function]; i < index->starts[listing->function + 1];
         i++) {
        const struct line_figures *figures = &index->lines.items[i];
        const struct source_line *sum = &figures->sum;
        heap_use_add(&listing->own.self_heap, sum->self_heap);
        if (sum->key.number && sum->key.number >= first &&
            compare_source_files(sum->key.file, listing->file) == 0) {
            *LIST_APPEND(&listing->lines) = (struct listed_line){sum->key.number, NULL, figures};
            weight_subtract(&listing->elsewhere.self, sum->self);
            continue;
        }
        struct source_line rest = *sum;
        rest.self = (struct weight){0};
        line_add(&listing->elsewhere, &rest);
    }
    listing->lacks_lines = listing->own.self.amount && !listing->lines.count;
}

/* The line before which a function has surely ended, given the last that is known to be its. */
static uint32_t find_limit(const start_list *starts, size_t index, uint32_t last)
{
    const struct start *own = &starts->items[index];
    if (!own->line)
        return last + 1;
    for (size_t i = index + 1; i < starts->count && starts->items[i].file == own->file; i++)
        if (starts->items[i].line > last)
            return starts->items[i].line;
    return UINT32_MAX;
}

/* Fills in the lines between those that have figures. Any past the end of the file stay bare. */
static void add_text(struct listings *listings, struct listing *listing,
                     const struct source_file *source, uint32_t first, uint32_t limit)
{
    static const struct line_figures nothing;
    struct listed_line *known = listing->lines.items;
    size_t count = listing->lines.count;
    size_t next = 0;
    memset(&listing->lines, 0, sizeof listing->lines);
    for (uint32_t number = first; number < limit && number <= source->lines.count; number++) {
        const char *text = source->lines.items[number - 1];
        bool has_figures = next < count && known[next].number == number;
        *LIST_APPEND(&listing->lines) =
            (struct listed_line){number, pool_add(&listings->texts, text),
                                 has_figures ? known[next++].figures : &nothing};
        if (next == count && ends_function(source->lines.items[first - 1], text))
            break;
    }
    while (next < count)
        *LIST_APPEND(&listing->lines) = known[next++];
    free(known);
}

static bool is_newer_than_program(const struct source_file *source, const struct profile *profile,
                                  uint32_t function)
{
    struct stat program;
    const char *path = profile_module(profile, profile_function(profile, function)->module)->path;
    return stat(path, &program) == 0 && source->modified > program.st_mtime;
}

/* By function. The caller frees them. */
static struct weight *times_with_marks(const struct profile *profile)
{
    struct weight *times = allocate(profile->functions.count, sizeof *times);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        weight_add(&times[function->owner ? function->owner : number], function_self(function));
    }
    return times;
}

void listings_build(struct listings *listings, const struct profile *profile, const bool *wanted,
                    const char *source_directory)
{
    *listings = (struct listings){0};
    line_index_build(&listings->index, profile);
    start_list starts = {0};
    for (uint32_t function = 1; function < profile->functions.count; function++)
        if (!function_is(profile_function(profile, function), FUNCTION_MARK) || wanted[function])
            *LIST_APPEND(&starts) = start_of(profile, &listings->index, function);
    LIST_SORT(&starts, compare_starts);

    struct weight *times = times_with_marks(profile);
    struct source_file source = {0};
    for (size_t i = 0; i < starts.count; i++) {
        struct start start = starts.items[i];
        if (!wanted[start.function])
            continue;
        struct listing *listing = LIST_APPEND(&listings->list);
        *listing = (struct listing){start.function, start.file, .own.self = times[start.function]};
        add_figures(listing, &listings->index, start.line);
        size_t count = listing->lines.count;
        uint32_t first = start.line || !count ? start.line : listing->lines.items[0].number;
        if (!first)
            continue;
        if (source.path != start.file)
            read_source(&source, start.file, source_directory);
        listing->open_error = source.open_error;
        listing->file_is_newer = is_newer_than_program(&source, profile, start.function);
        uint32_t last = count ? listing->lines.items[count - 1].number : first;
        add_text(listings, listing, &source, first, find_limit(&starts, i, last));
    }
    close_source(&source);
    free(times);
    free(starts.items);
}

void listings_free(struct listings *listings)
{
    for (size_t i = 0; i < listings->list.count; i++)
        free(listings->list.items[i].lines.items);
    free(listings->list.items);
    line_index_free(&listings->index);
    pool_free(&listings->texts);
}
