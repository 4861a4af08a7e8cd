#include "read/load.h"

#include "base/progress.h"
#include "base/text.h"
#include "read/profile_file.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

void loader_start(struct loader *loader, struct profile *profile,
                  const struct load_options *options)
{
    *loader = (struct loader){
        .profile = profile,
        .images = images_create(profile, &options->symbols),
        .options = options,
    };
    loader->tail_calls = tail_calls_create(profile, loader->images);
}

static const struct input_format *find_format(const struct load_options *options,
                                              const unsigned char *head, size_t size)
{
    for (const struct input_format *format = options->formats; format && format->name; format++)
        if (format->recognises(head, size))
            return format;
    return NULL;
}

static bool add_input(struct loader *loader, const char *name, FILE *file, struct error *error)
{
    unsigned char head[INPUT_HEAD_SIZE];
    size_t size = fread(head, 1, sizeof head, file);
    if (ferror(file) || fseek(file, 0, SEEK_SET) != 0)
        return FAIL(error, "cannot read: %s", strerror(errno));
    struct profile *profile = loader->profile;
    size_t process_count = profile->processes.count;
    size_t thread_count = profile->threads.count;
    const struct input_format *format = find_format(loader->options, head, size);
    if (format && format->must_be_named && loader->in_directory) {
        if (!loader->passed_over)
            print_warning("%s: a %s is read only if -m names it; skipped, as are any others", name,
                          format->name);
        loader->passed_over = true;
        return true;
    }
    if (!(format ? format->read : read_profile_file)(loader, name, file, error)) {
        profile->processes.count = process_count;
        profile->threads.count = thread_count;
        return false;
    }
    loader->inputs_read++;
    if (profile->selection.spread)
        spread_add_input(profile);
    return true;
}

static bool is_continued(const struct profile *later, const struct part *part)
{
    struct process process = {
        .pid = part->pid, .start = part->start, .duration = (int64_t)part->duration};
    if (!later || !part->pid || profile_continuation(later, &process))
        return true;
    print_warning("process %" PRIu64 " ended meanwhile, and is left out of the interval",
                  part->pid);
    return false;
}

static bool add_part(struct loader *loader, const struct part *part, FILE *file,
                     struct error *error)
{
    if (!is_continued(loader->options->later, part))
        return true;
    if (part->has_stray_bytes)
        print_warning("%s: what follows byte %" PRIu64 " is not a profile; skipped", part->path,
                      part->offset + part->size);
    if (part->is_whole_file)
        return add_input(loader, part->path, file, error);
    FILE *copy = part_open(part, file);
    bool added =
        copy ? add_input(loader, part->path, copy, error) : FAIL(error, "cannot read it again");
    if (copy)
        fclose(copy);
    return added ||
           FAIL(error, "in the profile at byte %" PRIu64 ": %s", part->offset, error->text);
}

bool loader_add_stream(struct loader *loader, const char *name, FILE *file, struct error *error)
{
    part_list parts = {0};
    parts_find(&parts, name, file);
    parts_drop_traces(&parts);
    parts_drop_superseded(&parts);
    bool added = parts.count || add_input(loader, name, file, error);
    for (size_t i = 0; i < parts.count; i++) {
        struct error cause;
        if (add_part(loader, &parts.items[i], file, &cause))
            continue;
        *error = cause;
        added = false;
    }
    parts_free(&parts);
    return added;
}

void loader_add_part(struct loader *loader, const struct part *part)
{
    struct error error;
    FILE *file = fopen(part->path, "rbe");
    if (!(file ? add_part(loader, part, file, &error) : FAIL(&error, "%s", strerror(errno)))) {
        print_error("%s: %s", part->path, error.text);
        loader->failed = true;
    }
    if (file)
        fclose(file);
}

/* Gives a pipe's contents as a stream that can seek. */
static FILE *spool(FILE *pipe)
{
    FILE *copy = tmpfile();
    if (!copy)
        return NULL;
    if (copy_stream(pipe, copy) && fseek(copy, 0, SEEK_SET) == 0)
        return copy;
    fclose(copy);
    return NULL;
}

static bool add_file(struct loader *loader, const char *path, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (file && fseek(file, 0, SEEK_SET) != 0) {
        FILE *pipe = file;
        file = spool(pipe);
        fclose(pipe);
    }
    if (!file)
        return FAIL(error, "%s", strerror(errno));
    bool added = loader_add_stream(loader, path, file, error);
    fclose(file);
    return added;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static void add_directory_entry(struct loader *loader, const char *directory, const char *name)
{
    char *path = format_text("%s%s%s", directory, *base_name(directory) ? "/" : "", name);
    struct stat status;
    struct error error;
    if (stat(path, &status) != 0)
        print_warning("%s: %s; skipped", path, strerror(errno));
    else if (!S_ISREG(status.st_mode))
        print_warning("%s: not a regular file; skipped", path);
    else if (!add_file(loader, path, &error))
        print_warning("%s: %s; skipped", path, error.text);
    free(path);
}

static bool add_directory(struct loader *loader, const char *path, struct error *error)
{
    struct dirent **entries;
    int count = scandir(path, &entries, is_visible, versionsort);
    if (count < 0)
        return FAIL(error, "%s", strerror(errno));
    size_t read_before = loader->inputs_read;
    for (int i = 0; i < count; i++) {
        progress_show("summing profiles", (uint64_t)i, (uint64_t)count);
        add_directory_entry(loader, path, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    progress_clear();
    if (loader->inputs_read == read_before)
        return FAIL(error, "the directory holds no usable profile");
    return true;
}

void loader_add_path(struct loader *loader, const char *path)
{
    struct stat status;
    struct error error;
    bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    loader->in_directory = is_directory;
    bool added = (is_directory ? add_directory : add_file)(loader, path, &error);
    loader->in_directory = false;
    if (added)
        return;
    print_error("%s: %s", path, error.text);
    loader->failed = true;
}

static bool same_build(const struct module *left, const struct module *right)
{
    return left->build_id == right->build_id &&
           (*left->build_id ||
            (left->file_size == right->file_size && left->file_time == right->file_time));
}

static void warn_of_different_builds(const struct profile *profile)
{
    struct map first_of_scope = {0};
    for (uint32_t number = 1; number < profile->modules.count; number++) {
        const struct module *module = profile_module(profile, number);
        if (!(module->flags & (PROF_MODULE_PROGRAM | PROF_MODULE_INSTRUMENTED)))
            continue;
        uint32_t *first = map_at(&first_of_scope, (uintptr_t)module->scope, 0);
        if (!*first)
            *first = number;
        if (same_build(profile_module(profile, *first), module))
            continue;
        print_warning("the profiles come from different builds (%s, %s); functions are matched "
                      "by name",
                      profile_module(profile, *first)->path, module->path);
        break;
    }
    map_free(&first_of_scope);
}

static int compare_runs(const void *left_item, const void *right_item)
{
    const struct process *left = left_item;
    const struct process *right = right_item;
    if (left->pid != right->pid)
        return COMPARE(left->pid, right->pid);
    return left->start != right->start ? COMPARE(left->start, right->start)
                                       : strcmp(left->host, right->host);
}

/* A snapshot holds all that came before it, so adding it to a later profile counts that twice. */
static void warn_of_overlap(const struct profile *profile)
{
    size_t count = profile->processes.count;
    struct process *runs = allocate(count, sizeof *runs);
    memcpy(runs, profile->processes.items, count * sizeof *runs);
    qsort(runs, count, sizeof *runs, compare_runs);
    for (size_t i = 1; i < count; i++) {
        if (compare_runs(&runs[i - 1], &runs[i]) != 0 || runs[i - 1].snapshot == runs[i].snapshot)
            continue;
        print_warning("%s and %s come from one run, so their sum counts its start twice; --diff "
                      "shows what happened between them",
                      runs[i - 1].source, runs[i].source);
        break;
    }
    free(runs);
}

static void warn_of_mixed_recording(const struct profile *profile)
{
    const struct process *first = &profile->processes.items[0];
    bool mixed_clocks = false;
    const struct process *treeless = NULL;
    for (size_t i = 0; i < profile->processes.count; i++) {
        const struct process *process = &profile->processes.items[i];
        mixed_clocks |= process->clock != first->clock;
        if (!(process->recording & (PROF_RECORDED_TREE | PROF_RECORDED_STACKS)))
            treeless = process;
    }
    if (mixed_clocks)
        print_warning("the sum mixes CPU time and wall-clock time");
    if (treeless && profile_has_tree(profile) && !profile->selection.no_tree)
        print_warning("%s has no call tree, so the tree leaves it out", treeless->source);
}

void warn_of_losses(const struct profile *profile)
{
    for (size_t i = 0; i < profile->losses.count; i++) {
        char *text = loss_describe(&profile->losses.items[i]);
        print_warning("%s", text);
        free(text);
    }
}

enum load_result loader_finish(struct loader *loader)
{
    struct profile *profile = loader->profile;
    if (loader->inputs_read && !images_finish(loader->images))
        loader->failed = true;
    tail_calls_free(loader->tail_calls);
    images_free(loader->images);
    tree_finish(&profile->tree);
    tree_finish(&profile->locks);
    timeline_finish(&profile->timeline);
    if (!loader->inputs_read)
        return LOAD_NOTHING;
    if (loader->options->later)
        return loader->failed ? LOAD_PARTIAL : LOAD_COMPLETE;
    if (profile->processes.count > 1) {
        warn_of_different_builds(profile);
        warn_of_overlap(profile);
        warn_of_mixed_recording(profile);
    }
    if (!loader->options->defers_losses)
        warn_of_losses(profile);
    return loader->failed ? LOAD_PARTIAL : LOAD_COMPLETE;
}
