#include "lsp/sources.h"

#include "base/number.h"
#include "base/text.h"
#include "lsp/matching.h"
#include "lsp/transport.h"
#include "lsp/uri.h"

#include <string.h>
#include <sys/stat.h>

enum { VERSION_LIMIT = 64 };

int64_t modification_time(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return status.st_mtim.tv_sec * NANOSECONDS_PER_SECOND + status.st_mtim.tv_nsec;
}

/* What cannot be read is empty. */
static void read_document(struct document *document, const char *path)
{
    struct stat status;
    bool fits =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= MESSAGE_SIZE_LIMIT;
    FILE *file = fits ? fopen(path, "rbe") : NULL;
    size_t size = file ? (size_t)status.st_size : 0;
    char *bytes = allocate(size + 1, 1);
    if (file) {
        size = fread(bytes, 1, size, file);
        fclose(file);
    }
    size_t mark = starts_with(bytes, "\xef\xbb\xbf") ? 3 : 0;
    document_set(document, bytes + mark, size - mark);
    free(bytes);
}

/* The last that was saved by the time of the build, or else the first. */
static size_t built_version(const struct source *source)
{
    size_t index = source->saved.count - 1;
    while (index && source->saved.items[index].modified > source->build_time)
        index--;
    return index;
}

/* A build may yet come from any recent version, and the present figures need their own. */
static void forget_a_version(struct source *source)
{
    size_t index = built_version(source) == 0;
    document_free(&source->saved.items[index].document);
    memmove(&source->saved.items[index], &source->saved.items[index + 1],
            (--source->saved.count - index) * sizeof(struct saved_version));
}

void source_look_at_file(struct source *source)
{
    int64_t modified = modification_time(source->path);
    size_t count = source->saved.count;
    /* Some editors save by taking the file away for a moment. */
    if (count && (!modified || modified == source->saved.items[count - 1].modified))
        return;
    if (count == VERSION_LIMIT)
        forget_a_version(source);
    struct saved_version *version = LIST_APPEND(&source->saved);
    *version = (struct saved_version){.modified = modified};
    read_document(&version->document, source->path);
    source_changed(source);
}

struct source *sources_get(struct sources *sources, const char *path)
{
    path = pool_add(&sources->paths, path);
    uint32_t *item = map_at(&sources->index, (uintptr_t)path, 0);
    if (!*item) {
        struct source *source = allocate(1, sizeof *source);
        *source = (struct source){path, .uri = uri_of_path(path)};
        source_look_at_file(source);
        *LIST_APPEND(&sources->all) = source;
        *item = (uint32_t)sources->all.count;
    }
    return sources->all.items[*item - 1];
}

void sources_look_at_files(struct sources *sources)
{
    for (size_t i = 0; i < sources->all.count; i++)
        source_look_at_file(sources->all.items[i]);
}

void sources_free(struct sources *sources)
{
    for (size_t i = 0; i < sources->all.count; i++) {
        struct source *source = sources->all.items[i];
        while (source->saved.count)
            document_free(&source->saved.items[--source->saved.count].document);
        document_free(&source->edited);
        free(source->saved.items);
        free(source->targets);
        free(source->uri);
        free(source);
    }
    free(sources->all.items);
    pool_free(&sources->paths);
    map_free(&sources->index);
}

void source_changed(struct source *source)
{
    free(source->targets);
    source->targets = NULL;
}

void source_align(struct source *source, int64_t build_time)
{
    if (source->targets && source->build_time == build_time)
        return;
    source_changed(source);
    source->build_time = build_time;
    const struct saved_version *built = &source->saved.items[built_version(source)];
    source->is_doubtful = built->modified > build_time;
    source->built = &built->document;
    source->current =
        source->is_open ? &source->edited : &source->saved.items[source->saved.count - 1].document;
    source->targets = match_lines(source->built, source->current);
}

uint32_t source_line_now(const struct source *source, uint32_t number)
{
    return number - 1 < source->built->starts.count ? source->targets[number - 1] : NO_LINE;
}
