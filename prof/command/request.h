/* What the command line asks for, and the steps that carry it out. */
#ifndef PROF_COMMAND_REQUEST_H
#define PROF_COMMAND_REQUEST_H

#include "output/output.h"
#include "read/load.h"

struct output_format;

typedef LIST(const char *) string_list;

struct request {
    /* If an option sets this, it runs in place of run_report, and may itself call that. */
    enum status (*command)(struct request *request);
    string_list inputs;   /* of -m; mon.out if there are none */
    string_list operands; /* for run_report, at most the program */
    /* If set, adds an input that is no file, after those of -m and in place of mon.out. */
    void (*add_input)(struct loader *loader);
    const struct output_format *format;
    const char *output_path; /* NULL or "-" for stdout */
    struct output output;
    struct selection selection;
    struct load_options load;
    struct query query; /* `view` is 0 if no option chose one */
    const char *base_path;
    void *base_context; /* for load.observe, while the base is loaded */
    bool help;
    bool version;
    bool summary;
    char order_letter; /* of the last sorting option */
    char scope_letter; /* 'g', 'l' or 0 */
    /* If set, sees the report once it is written, and decides the exit status. */
    enum status (*judge)(const struct report *report);
};

/* Prints what is wrong, if anything. Free the request either way. */
bool request_parse(struct request *request, int argument_count, char **arguments);
void request_free(struct request *request);

/* Prints the message and a pointer to --help. */
enum status usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Whether the options ask for a view of the tree, a difference, or a format other than text. */
bool request_wants_analysis(const struct request *request);

/* Loads, analyses and writes. */
enum status run_report(struct request *request);

/* The steps of run_report, for commands that need only some. Each prints its own errors. */

struct loaded {
    struct profile profile;
    struct profile base; /* of --diff */
    enum load_result result;
};

/* Settles what the options left open. */
enum status request_settle(struct request *request);
/* Free the result even if it is LOAD_NOTHING. */
void request_load(const struct request *request, struct loaded *loaded);
void loaded_free(struct loaded *loaded);
bool request_uses_stdout(const struct request *request);
/* Sets request->output.stream and the properties of the terminal. */
bool request_open_output(struct request *request);
bool request_close_output(struct request *request);

#endif
