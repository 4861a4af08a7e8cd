/* The tables of options, input formats and output formats. Any source file of prof can add to them:
 *
 *     static const struct option_entry options[] = {{.name = "pid", ...}, {0}};
 *     PROF_EXTENSION(live, .heading = "Running processes", .rank = 60, .options = options);
 *
 * A subdirectory's CMakeLists.txt hands such files to profpass_extend_prof. */
#ifndef PROF_COMMAND_EXTENSION_H
#define PROF_COMMAND_EXTENSION_H

#include "command/request.h"

struct option_entry {
    char letter;          /* or 0 */
    const char *name;     /* without dashes; or NULL */
    const char *argument; /* its name in the help; NULL if there is none */
    bool optional;        /* the argument may be left out */
    const char *help;
    /* `argument` is NULL if there is none, and lives as long as the process. The error need not
     * name the option. */
    bool (*apply)(struct request *request, const struct option_entry *option, const char *argument,
                  struct error *error);
    int value; /* for `apply`, where options share one */
};

/* For an option that only sets a bool, or a string, in the request. */
#define OPTION_FLAG(member) .apply = option_set_flag, .value = offsetof(struct request, member)
#define OPTION_TEXT(member) .apply = option_set_text, .value = offsetof(struct request, member)

bool option_set_flag(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error);
bool option_set_text(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error);

struct output_format {
    const char *name;
    unsigned views; /* those that it can show */
    /* If no option chose one. VIEW_TREE | VIEW_FLAT is the tree if the profile has one, and else
     * the flat view with statics and demangled names. */
    unsigned default_view;
    bool needs_samples;       /* profile.samples */
    bool needs_tree;          /* profile.tree, even for the flat view */
    bool needs_all_functions; /* as symbol_options.all_functions */
    bool spends_tree;         /* as query.spends_tree */
    bool for_reading;         /* as query.for_reading */
    bool sums_only;           /* its amounts cannot be negative, so it is refused with --diff */
    bool binary;              /* refused on a terminal */
    bool (*write)(const struct report *report, const struct output *output, struct error *error);
    /* For a format that is not made from a report: runs in place of run_report. */
    enum status (*command)(struct request *request);
};

/* Each list may be NULL, and ends with a zeroed entry. */
struct extension {
    const char *heading; /* over its options in the help */
    int rank;            /* orders the help and the formats; those built in are below 50 */
    const struct option_entry *options;
    const struct input_format *inputs;
    const struct output_format *outputs;
};

/* The section holds pointers, since sanitizers put padding around larger objects. */
#define PROF_EXTENSION(name, ...)                                                                  \
    static const struct extension name##_extension = {__VA_ARGS__};                                \
    __attribute__((used, retain,                                                                   \
                   section("prof_extensions"))) static const struct extension *name##_entry =      \
        &name##_extension

/* All of them, by rank. */
const struct extension *const *extensions(size_t *count);

/* NULL if there is none. */
const struct output_format *find_output_format(const char *name);

/* The formats that can show any of the views, or all for 0, between commas. The caller frees it. */
char *list_output_formats(unsigned views);

void write_help(FILE *out);

#endif
