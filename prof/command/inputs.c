#include "command/inputs.h"

#include "analysis/difference.h"
#include "analysis/interval.h"
#include "live/snapshots.h"
#include "read/run.h"
#include "symbols/elf_file.h"

#include <unistd.h>

struct sources {
    const char *const *paths;
    size_t path_count;
    bool stand_for_runs;
    struct snapshots snapshots;
};

static enum load_result load(struct profile *profile, const struct load_options *options,
                             const struct sources *sources)
{
    struct loader loader;
    loader_start(&loader, profile, options);
    for (size_t i = 0; i < sources->path_count; i++)
        (sources->stand_for_runs ? loader_add_run : loader_add_path)(&loader, sources->paths[i]);
    load_snapshots(&loader, &sources->snapshots);
    return loader_finish(&loader);
}

static void keep_interval_since(struct profile *profile, struct load_options options,
                                const struct sources *sources)
{
    struct profile earlier;
    profile_init(&earlier, &profile->selection);
    options.later = profile;
    load(&earlier, &options, sources);
    keep_interval(profile, &earlier);
    profile_free(&earlier);
}

/* A threshold is about growth, so with one even an earlier snapshot is a base. */
static bool compare_with_base(struct inputs *inputs, const struct request *request)
{
    struct load_options options = request->load;
    options.symbols.program_is_hint = true;
    options.defers_losses = true;
    struct sources sources = {&request->base_path, .path_count = 1};
    if (load(&inputs->base, &options, &sources) == LOAD_NOTHING)
        return false;
    size_t continued = count_continued(&inputs->profile, &inputs->base);
    if (!continued || thresholds_are_set(request->thresholds)) {
        warn_of_losses(&inputs->base);
        subtract_profile(&inputs->profile, &inputs->base);
    } else if (continued == inputs->base.processes.count) {
        keep_interval(&inputs->profile, &inputs->base);
    } else {
        keep_interval_since(&inputs->profile, options, &sources);
    }
    return true;
}

/* Most other profilers take the profile as their operand. */
static void explain_operand(const char *path)
{
    struct elf_file file;
    struct error ignored;
    if (!path || access(path, R_OK) != 0)
        return;
    if (!elf_file_open(&file, path, &ignored))
        print_error("if %s is a profile, name it with -m; the operand is the program", path);
    elf_file_close(&file);
}

bool load_inputs(struct inputs *inputs, const struct request *request)
{
    profile_init(&inputs->profile, &request->selection);
    profile_init(&inputs->base, &request->selection);
    struct sources now = {request->inputs.items, .path_count = request->inputs.count,
                          .stand_for_runs = request->reads_run};
    struct sources earlier = {0};
    take_snapshots(&request->live, &earlier.snapshots, &now.snapshots);
    struct load_options options = request->load;
    options.defers_losses = true;
    enum load_result result = load(&inputs->profile, &options, &now);
    if (result != LOAD_NOTHING && request->live.interval)
        keep_interval_since(&inputs->profile, request->load, &earlier);
    snapshots_free(&now.snapshots);
    snapshots_free(&earlier.snapshots);
    inputs->complete = result == LOAD_COMPLETE;
    if (!inputs->complete)
        explain_operand(request->load.symbols.program);
    if (result == LOAD_NOTHING || (request->base_path && !compare_with_base(inputs, request)))
        return false;
    warn_of_losses(&inputs->profile);
    return true;
}

void inputs_free(struct inputs *inputs)
{
    profile_free(&inputs->profile);
    profile_free(&inputs->base);
}
