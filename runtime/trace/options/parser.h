/* What the files of the option parser share. Each function returns false after a mistake. */
#ifndef PROF_TRACE_OPTIONS_PARSER_H
#define PROF_TRACE_OPTIONS_PARSER_H

#include "base/text.h"
#include "trace/options/options.h"

struct prof_parser {
    struct prof_trace_options *options;
    prof_file_reader *read_file;
    char *mistake;
    struct prof_span option; /* the one being parsed */
    const char *file;        /* the properties file being read, or null */
    unsigned line;
    unsigned depth;
    unsigned files_read;
};

struct prof_option {
    const char *name;
    bool (*parse)(struct prof_parser *parser, const struct prof_option *option,
                  struct prof_span value);
    /* For destinations. */
    uint8_t set, cleared;
};

/* Records that `text`, which is part of the current option, is wrong. */
bool prof_parser_reject(struct prof_parser *parser, struct prof_span text, const char *allowed, ...)
    PROF_PRINTF(3, 4);

/* Puts a text in the pool. */
bool prof_parser_keep(struct prof_parser *parser, struct prof_span text, const char **kept);

bool prof_parse_options(struct prof_parser *parser, struct prof_span text);
bool prof_parse_selector(struct prof_parser *parser, struct prof_span text,
                         struct prof_selector *selector);
bool prof_parse_name(struct prof_parser *parser, struct prof_span text, const char **name);
bool prof_parse_pattern(struct prof_parser *parser, struct prof_span text,
                        struct prof_pattern *pattern);

#define PROF_OPTION_PARSER(name)                                                                   \
    bool name(struct prof_parser *parser,                                                          \
              __attribute__((unused)) const struct prof_option *option, struct prof_span value)

PROF_OPTION_PARSER(prof_parse_destination);
PROF_OPTION_PARSER(prof_parse_methods);
PROF_OPTION_PARSER(prof_parse_trigger);
PROF_OPTION_PARSER(prof_parse_properties);

#endif
