/* What the command line asks for. Its strings live as long as it does. */
#ifndef PROF_COMMAND_REQUEST_H
#define PROF_COMMAND_REQUEST_H

#include "compare/threshold.h"
#include "live/request.h"
#include "output/output.h"
#include "read/load.h"
#include "trace/load.h"

struct request {
    /* What to load. */
    string_list inputs;   /* of -m; mon.out if nothing else is read */
    bool reads_run;       /* that left mon.out */
    string_list operands; /* the program; with --trace, the trace and the output */
    const char *base_path;
    struct live_request live;
    bool reads_trace;
    struct trace_reading trace;
    struct selection selection;
    struct load_options load;

    /* How to analyse it. */
    struct query query; /* `view` is 0 until an option or request_settle chooses one */
    char order_letter;  /* of the last sorting option */
    char scope_letter;  /* 'g', 'l' or 0 */

    /* What to write. */
    char address_letter;                /* 'o', 'x' or 0 */
    const char *format_name;            /* NULL if no option chose one */
    const struct output_format *format; /* set by request_settle */
    const char *output_path;            /* NULL or "-" for stdout */
    struct output output;
    bool indents; /* the text of a trace */
    bool serves;
    bool serves_editor;
    uint16_t port;
    bool summary;
    bool help;
    bool version;

    struct thresholds thresholds;
    struct pool strings; /* those that are not the command line's own */
};

/* Both print what is wrong, if anything. Free the request either way. */
bool request_parse(struct request *request, int argument_count, char **arguments);
/* Checks that the options agree, and fills in what they left open. */
bool request_settle(struct request *request);
void request_free(struct request *request);

/* Prints the message and a pointer to --help. */
void print_usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* As print_usage_error, and is false: `return REFUSE(...)`. */
#define REFUSE(...) (print_usage_error(__VA_ARGS__), false)

#endif
