#include "read/parts.h"

#include "abi/profile.h"
#include "base/text.h"
#include "read/container.h"

#include <string.h>

static bool seek(FILE *file, uint64_t offset)
{
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

static char *field_text(struct cursor *record)
{
    struct cursor bytes = field_bytes(record);
    return format_text("%.*s", (int)bytes.left, bytes.left ? (const char *)bytes.next : "");
}

static void describe_process(struct part *part, struct cursor record)
{
    part->pid = field_number(&record);
    field_number(&record); /* its parent */
    field_bytes(&record);  /* its name */
    part->host = field_text(&record);
    field_number(&record); /* its rank */
    part->start = field_number(&record);
    part->duration = field_number(&record);
    for (int skipped = 0; skipped < 4; skipped++)
        field_number(&record); /* its ending, signal, snapshot number and flags */
    part->run = field_number(&record);
    part->run_directory = field_text(&record);
    part->revision = field_number(&record);
}

/* The program is the first module. */
static void describe_program(struct part *part, struct cursor record)
{
    field_number(&record);
    part->program = field_text(&record);
    struct cursor build_id = field_bytes(&record);
    part->build_id = hexadecimal(build_id.next, build_id.left);
}

/* Returns where the last sound chunk ends. */
static uint64_t read_part(struct part *part, FILE *file)
{
    struct container container;
    struct error ignored;
    uint64_t end = part->offset + 1;
    if (seek(file, part->offset) && container_open(&container, file, &ignored)) {
        part->is_trace = container.kind == PROF_FILE_TRACE;
        struct chunk chunk;
        enum chunk_result result = CHUNK_READ;
        while (result == CHUNK_READ) {
            end = part->offset + container.offset;
            result = container_next(&container, &chunk, &ignored);
            if (result == CHUNK_READ && chunk.type == PROF_CHUNK_PROCESS && !part->host)
                describe_process(part, cursor_record(&chunk.data));
            if (result == CHUNK_READ && chunk.type == PROF_CHUNK_MODULES && !part->program)
                describe_program(part, cursor_record(&chunk.data));
        }
        part->is_complete = result == CHUNK_END;
        end = part->is_complete ? part->offset + container.offset : end;
        container_close(&container);
    }
    if (!part->host)
        describe_process(part, cursor_over(NULL, 0, false));
    if (!part->program)
        describe_program(part, cursor_over(NULL, 0, false));
    return end;
}

/* Moves the offset to the next magic number, or else to the end of the file. Counts the bytes on
 * the way that are not zero. */
static bool find_magic(FILE *file, uint64_t *offset, uint64_t *passed)
{
    size_t matched = 0;
    if (!seek(file, *offset))
        return false;
    for (int byte; matched < PROF_FILE_MAGIC_SIZE && (byte = getc_unlocked(file)) != EOF;
         ++*offset) {
        matched =
            (char)byte == PROF_FILE_MAGIC[matched] ? matched + 1 : (char)byte == PROF_FILE_MAGIC[0];
        *passed += byte != 0;
    }
    if (matched < PROF_FILE_MAGIC_SIZE)
        return false;
    *offset -= PROF_FILE_MAGIC_SIZE;
    *passed -= PROF_FILE_MAGIC_SIZE;
    return true;
}

void parts_find(part_list *parts, const char *path, FILE *file)
{
    unsigned char head[sizeof(struct prof_file_header)];
    unsigned kind = container_kind(head, fread(head, 1, sizeof head, file));
    uint64_t offset = 0;
    for (bool more = kind == PROF_FILE_PROFILE || kind == PROF_FILE_MERGED; more;) {
        struct part *part = LIST_APPEND(parts);
        part->path = format_text("%s", path);
        part->offset = offset;
        uint64_t end = offset = read_part(part, file);
        uint64_t passed = 0;
        more = find_magic(file, &offset, &passed);
        part->has_stray_bytes = part->is_complete && passed;
        part->size = (part->is_complete ? end : offset) - part->offset;
        part->is_whole_file = !part->offset && !more;
    }
    seek(file, 0);
}

FILE *part_open(const struct part *part, FILE *file)
{
    char *bytes = allocate(part->size, 1);
    /* The stream wants room for a null byte. */
    FILE *copy = seek(file, part->offset) && fread(bytes, part->size, 1, file)
                     ? fmemopen(NULL, part->size + 1, "w+")
                     : NULL;
    if (copy && !(fwrite(bytes, part->size, 1, copy) && seek(copy, 0))) {
        fclose(copy);
        copy = NULL;
    }
    free(bytes);
    return copy;
}

static bool is_no_trace(const struct part *part, const void *unused)
{
    (void)unused;
    if (part->is_trace)
        print_note("%s holds a trace too, which --trace shows", part->path);
    return !part->is_trace;
}

void parts_drop_traces(part_list *parts)
{
    parts_keep(parts, is_no_trace, NULL);
}

static int compare_processes(const struct part *left, const struct part *right)
{
    if (left->pid != right->pid)
        return COMPARE(left->pid, right->pid);
    return left->start != right->start ? COMPARE(left->start, right->start)
                                       : strcmp(left->host, right->host);
}

/* Of each process the best first: one that was cut short gives way to an earlier, whole one. */
static int compare_revisions(const void *left_item, const void *right_item)
{
    const struct part *left = left_item;
    const struct part *right = right_item;
    int order = compare_processes(left, right);
    if (order)
        return order;
    return left->is_complete != right->is_complete ? COMPARE(right->is_complete, left->is_complete)
                                                   : COMPARE(right->revision, left->revision);
}

static int compare_keys(const void *left, const void *right)
{
    return compare_processes(left, right);
}

static bool is_best(const struct part *part, const void *best_parts)
{
    const part_list *list = best_parts;
    const struct part *best =
        part->revision ? bsearch(part, list->items, list->count, sizeof *part, compare_keys) : NULL;
    return !best || (compare_revisions(part, best) == 0 && strcmp(part->path, best->path) == 0);
}

void parts_drop_superseded(part_list *parts)
{
    part_list best = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].revision)
            *LIST_APPEND(&best) = parts->items[i];
    LIST_SORT(&best, compare_revisions);
    size_t count = 0;
    for (size_t i = 0; i < best.count; i++)
        if (!count || compare_processes(&best.items[count - 1], &best.items[i]) != 0)
            best.items[count++] = best.items[i];
    best.count = count;
    parts_keep(parts, is_best, &best);
    free(best.items);
}

/* The context may refer to the parts, so none is freed before all have been judged. */
void parts_keep(part_list *parts, bool (*is_kept)(const struct part *part, const void *context),
                const void *context)
{
    part_list kept = {0};
    part_list dropped = {0};
    for (size_t i = 0; i < parts->count; i++) {
        part_list *list = is_kept(&parts->items[i], context) ? &kept : &dropped;
        *LIST_APPEND(list) = parts->items[i];
    }
    parts_free(&dropped);
    free(parts->items);
    *parts = kept;
}

void parts_free(part_list *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        struct part *part = &parts->items[i];
        free(part->path);
        free(part->host);
        free(part->run_directory);
        free(part->program);
        free(part->build_id);
    }
    free(parts->items);
    *parts = (part_list){0};
}
