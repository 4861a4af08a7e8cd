#include "trace/dumps/mappings.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/output.h"
#include "format/line.h"
#include "trace/options/span.h"

#include <elf.h>
#include <fcntl.h>

enum { LINE_SIZE = PROF_PATH_SIZE + 256, READ_SIZE = 4096, FIELDS_BEFORE_PATH = 2 };

uint64_t prof_scan_hexadecimal(const char **cursor)
{
    uint64_t value = 0;
    for (; prof_among(**cursor, "0123456789abcdefx"); ++*cursor)
        if (**cursor != 'x')
            value = value * 16 + (uint64_t)(**cursor <= '9' ? **cursor - '0' : **cursor - 'a' + 10);
    *cursor += **cursor != '\0';
    return value;
}

static bool contains(const char *text, const char *part)
{
    for (struct prof_span rest = prof_span_of(text); !prof_span_is_empty(rest); rest.start++)
        if (prof_span_skip(&rest, part))
            return true;
    return false;
}

static const char *skip_field(const char *cursor)
{
    while (*cursor && *cursor != ' ')
        cursor++;
    while (*cursor == ' ')
        cursor++;
    return cursor;
}

static void add_name(struct prof_mappings *mappings, struct prof_mapping *mapping, const char *path)
{
    size_t size = prof_length(path) + 1;
    if (size > PROF_MAPPING_NAMES_SIZE - mappings->names_size)
        return;
    prof_copy(mappings->names + mappings->names_size, path, size);
    mappings->names_size += size;
    mappings->named_count++;
    mapping->is_named = true;
}

/* "start-end rwxp offset device inode path". Debuggers read unchanged files themselves, but look at
 * their first page to tell them apart. */
static void add_mapping(struct prof_mappings *mappings, const char *line)
{
    struct prof_mapping *mapping = &mappings->items[mappings->count++];
    mapping->start = prof_scan_hexadecimal(&line);
    mapping->end = prof_scan_hexadecimal(&line);
    mapping->flags =
        (line[0] == 'r' ? PF_R : 0) | (line[1] == 'w' ? PF_W : 0) | (line[2] == 'x' ? PF_X : 0);
    line = skip_field(line);
    mapping->file_offset = prof_scan_hexadecimal(&line);
    for (int i = 0; i < FIELDS_BEFORE_PATH; i++)
        line = skip_field(line);

    bool is_vdso = prof_equal(line, "[vdso]");
    mapping->is_anonymous = *line != '/' && !is_vdso && !contains(line, "shmem");
    if (*line == '/')
        add_name(mappings, mapping, line);
    if (is_vdso || contains(line, "(deleted)") || contains(line, "[anon_shmem"))
        mapping->saved_size = mapping->end - mapping->start;
    else if (*line == '/' && !mapping->file_offset)
        mapping->saved_size = PROF_PAGE_SIZE;
}

static void add_line(struct prof_mappings *mappings, const char *line)
{
    if (prof_among(*line, "0123456789abcdef")) {
        if (mappings->count < PROF_MAPPING_LIMIT)
            add_mapping(mappings, line);
        return;
    }
    if (!mappings->count)
        return;
    struct prof_mapping *mapping = &mappings->items[mappings->count - 1];
    struct prof_span rest = prof_span_of(line);
    if ((prof_span_skip(&rest, "Anonymous:") || prof_span_skip(&rest, "Swap:")) &&
        *rest.start != '0')
        mapping->saved_size = mapping->end - mapping->start;
    /* dd is MADV_DONTDUMP, and io is a device's memory. */
    if (prof_span_skip(&rest, "VmFlags:") &&
        (contains(line, " dd") || contains(line, " io") || !(mapping->flags & PF_R)))
        mapping->saved_size = 0;
}

int prof_mappings_read(struct prof_mappings *mappings)
{
    long descriptor =
        PROF_SYSTEM(openat, AT_FDCWD, "/proc/thread-self/smaps", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (int)descriptor;
    char text[LINE_SIZE];
    prof_zero(text, sizeof text);
    struct prof_line line = {text, 0, sizeof text};
    char bytes[READ_SIZE];
    prof_zero(bytes, sizeof bytes);
    long count;
    while ((count = PROF_SYSTEM(read, descriptor, bytes, sizeof bytes)) > 0) {
        for (long i = 0; i < count; i++) {
            if (bytes[i] != '\n') {
                prof_line_char(&line, bytes[i]);
                continue;
            }
            add_line(mappings, prof_line_terminate(&line));
            line.size = 0;
        }
    }
    PROF_SYSTEM(close, descriptor);
    return (int)count;
}
