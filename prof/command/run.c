#include "command/extension.h"

#include "analysis/difference.h"
#include "base/number.h"
#include "symbols/elf_file.h"

#include <errno.h>
#include <langinfo.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DISPLACED_PERCENT_LIMIT = 10 };

static enum load_result load(struct profile *profile, const struct load_options *options,
                             const char *const *paths, size_t count,
                             void (*add_input)(struct loader *))
{
    struct loader loader;
    loader_start(&loader, profile, options);
    for (size_t i = 0; i < count; i++)
        loader_add_path(&loader, paths[i]);
    if (add_input)
        add_input(&loader);
    return loader_finish(&loader);
}

void request_load(const struct request *request, struct loaded *loaded)
{
    profile_init(&loaded->profile, &request->selection);
    profile_init(&loaded->base, &request->selection);
    loaded->result = load(&loaded->profile, &request->load, request->inputs.items,
                          request->inputs.count, request->add_input);
    if (!request->base_path || loaded->result == LOAD_NOTHING)
        return;
    struct load_options options = request->load;
    options.symbols.program_is_hint = true;
    options.context = request->base_context;
    if (load(&loaded->base, &options, &request->base_path, 1, NULL) == LOAD_NOTHING) {
        loaded->result = LOAD_NOTHING;
        return;
    }
    if (loaded->base.processes.items[0].clock != loaded->profile.processes.items[0].clock)
        print_warning("the difference is between CPU time and wall-clock time");
    subtract_profile(&loaded->profile, &loaded->base);
}

void loaded_free(struct loaded *loaded)
{
    profile_free(&loaded->profile);
    profile_free(&loaded->base);
}

static void ask_terminal(struct output *output)
{
    output->unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!isatty(fileno(output->stream)))
        return;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    output->colour = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
    struct winsize size;
    if (ioctl(fileno(output->stream), TIOCGWINSZ, &size) == 0)
        output->width = size.ws_col;
}

bool request_open_output(struct request *request)
{
    FILE *stream = request_uses_stdout(request) ? stdout : fopen(request->output_path, "we");
    if (!stream) {
        print_error("%s: %s", request->output_path, strerror(errno));
        return false;
    }
    request->output.stream = stream;
    ask_terminal(&request->output);
    return true;
}

bool request_close_output(struct request *request)
{
    FILE *stream = request->output.stream;
    bool written = fflush(stream) == 0 && !ferror(stream);
    if (stream != stdout && fclose(stream) != 0)
        written = false;
    if (!written)
        print_error("cannot write %s: %s",
                    request_uses_stdout(request) ? "the report" : request->output_path,
                    strerror(errno));
    request->output.stream = NULL;
    return written;
}

static void warn_of_displaced_time(const struct report *report)
{
    const struct profile *profile = report->profile;
    double percent = percent_of(profile->displaced_time, profile->total_time);
    if (report->view == VIEW_FLAT && !report->query->flat.statics && !profile->base &&
        percent > DISPLACED_PERCENT_LIMIT)
        print_warning("%.0f%% of the time was spent in static functions, and is shown under the "
                      "global functions before them; -g lists them",
                      percent);
}

static void warn_of_endless_pause(const struct profile *profile)
{
    bool has_calls = false;
    for (size_t i = 0; i < profile->processes.count; i++)
        has_calls |= profile->processes.items[i].calls != 0;
    if (profile->recorded & PROF_RECORDED_PAUSES && !profile->base && !has_calls &&
        !profile->total_time)
        print_warning("nothing was recorded, as the run was paused; moncontrol(1) ends a pause");
}

static void write_remarks(const struct request *request, const struct report *report)
{
    /* A format that holds the samples leaves it to its reader to place them. */
    if (!request->format->needs_samples)
        warn_of_displaced_time(report);
    warn_of_endless_pause(report->profile);
    if (report->stopped_at)
        print_warning("the backtraces are too many to follow past level %u; their figures are "
                      "exact that far. Try --collapse, --depth or --min-percent",
                      report->stopped_at);
    if (request->summary)
        write_summary(report->profile, stderr);
}

/* On a terminal remarks come last, where they stay in sight. Elsewhere they come first, since a
 * reader such as head may end prof before the report is through. */
static enum status write_report(struct request *request, const struct report *report)
{
    if (!request_open_output(request))
        return STATUS_BAD_INPUT;
    bool on_terminal = isatty(fileno(request->output.stream));
    if (!on_terminal)
        write_remarks(request, report);
    struct error error;
    bool written = request->format->write(report, &request->output, &error);
    if (!written)
        print_error("%s", error.text);
    if (!request_close_output(request) || !written)
        return STATUS_BAD_INPUT;
    if (on_terminal)
        write_remarks(request, report);
    return request->judge ? request->judge(report) : STATUS_DONE;
}

static enum status show(struct request *request, struct profile *profile)
{
    struct report report;
    struct error error;
    enum status status = STATUS_BAD_INPUT;
    if (report_build(&report, profile, &request->query, &error))
        status = write_report(request, &report);
    else
        print_error("%s", error.text);
    report_free(&report);
    return status;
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

enum status run_report(struct request *request)
{
    enum status status = request_settle(request);
    if (status != STATUS_DONE)
        return status;
    struct loaded loaded;
    request_load(request, &loaded);
    if (loaded.result != LOAD_NOTHING)
        status = show(request, &loaded.profile);
    if (loaded.result != LOAD_COMPLETE) {
        explain_operand(request->load.symbols.program);
        status = STATUS_BAD_INPUT;
    }
    loaded_free(&loaded);
    return status;
}
