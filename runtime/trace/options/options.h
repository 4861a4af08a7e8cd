/* PROFTRACE, parsed. Nothing here touches the process, so that it can be tested and fuzzed. */
#ifndef PROF_TRACE_OPTIONS_OPTIONS_H
#define PROF_TRACE_OPTIONS_OPTIONS_H

#include "trace/options/span.h"

#define PROF_TRACE_DEFAULT_OPTIONS "maximal=all{level1}"

enum {
    PROF_RULE_LIMIT = 512,
    PROF_PATTERN_LIMIT = 1024,
    PROF_TRIGGER_LIMIT = 64,
    PROF_AGENT_LIMIT = 8,
    PROF_OPTION_POOL_SIZE = 256 << 10,
    PROF_PROPERTIES_SIZE_LIMIT = 1 << 20,
    PROF_LEVEL_LIMIT = 9,
    PROF_STACK_DEPTH_LIMIT = 4096,
    PROF_GENERATION_LIMIT = 36,
};

enum prof_destination {
    PROF_TO_MINIMAL = 1,
    PROF_TO_MAXIMAL = 2,
    PROF_TO_COUNT = 4,
    PROF_TO_PRINT = 8,
    PROF_TO_IPRINT = 16,
    PROF_TO_EXTERNAL = 32,
    PROF_TO_EXCEPTION = 64,
    PROF_TO_ALL = 127,
    PROF_TO_OWN_BUFFER = PROF_TO_MINIMAL | PROF_TO_MAXIMAL,
    PROF_TO_BUFFERS = PROF_TO_OWN_BUFFER | PROF_TO_EXCEPTION,
    PROF_TO_STDERR = PROF_TO_PRINT | PROF_TO_IPRINT,
    PROF_TO_DATA = PROF_TO_ALL & ~(PROF_TO_MINIMAL | PROF_TO_COUNT),
};

/* Equal strings in the options have equal addresses. */
struct prof_selector {
    const char *component; /* null for all */
    const char *group;     /* null for all */
    uint32_t first, last;
    uint32_t level; /* the highest */
};

struct prof_rule {
    struct prof_selector selector;
    const char *option;
    uint8_t set, cleared; /* destinations */
    bool warned;
};

struct prof_pattern {
    const char *text;
    const char *file; /* or null */
    const char *name;
    bool excludes;
    bool wants_values;
    /* Kept by whoever applies the pattern. */
    bool matched, matched_values, lacks_scope, warned;
};

enum prof_action {
    PROF_ACTION_NONE,
    PROF_ACTION_RESUME,
    PROF_ACTION_RESUME_THIS,
    PROF_ACTION_SUSPEND,
    PROF_ACTION_SUSPEND_THIS,
    PROF_ACTION_STACKTRACE,
    PROF_ACTION_SLEEP,
    PROF_ACTION_ABORT,
    PROF_ACTION_SEGV,
    /* From here on they write files. */
    PROF_ACTION_SNAP,
    PROF_ACTION_SYSDUMP,
    PROF_ACTION_THREADDUMP,
    PROF_ACTION_HEAPDUMP,
    PROF_ACTION_PROFILE,
};

enum prof_trigger_kind {
    PROF_TRIGGER_METHOD,
    PROF_TRIGGER_SLOW,
    PROF_TRIGGER_MARK,
    PROF_TRIGGER_SELECTOR, /* tpnid and group */
};

#define PROF_UNLIMITED UINT64_MAX

struct prof_trigger {
    const char *text;
    enum prof_trigger_kind kind;
    struct prof_pattern pattern;
    struct prof_selector selector;
    enum prof_action action;
    enum prof_action exit_action;
    uint64_t delay, match, duration;
    bool warned;
};

struct prof_trace_output {
    const char *path; /* null if there is none */
    uint64_t size;    /* 0 if it has no bound */
    uint32_t generations;
};

enum prof_trace_clock {
    PROF_TRACE_CLOCK_BEST,
    PROF_TRACE_CLOCK_CYCLES,
    PROF_TRACE_CLOCK_MONOTONIC
};
enum prof_trace_switch { PROF_TRACE_UNCHANGED, PROF_TRACE_SUSPEND, PROF_TRACE_RESUME };

/* What the latest text asked to be done once. */
struct prof_trace_requests {
    enum prof_trace_switch state;
    bool what;
    bool clears_triggers;
    bool resets_counts;
    size_t agent_count;
    const char *agents[PROF_AGENT_LIMIT];
};

/* A copy shares the pool, to which parsing only appends: parse into a copy, and drop it after a
 * mistake. */
struct prof_trace_options {
    char *pool; /* PROF_OPTION_POOL_SIZE bytes */
    size_t pool_used;
    struct prof_trace_requests requests;
    struct prof_trace_output output, exception_output;
    uint64_t buffer_size; /* 0 for the default */
    bool fixed_buffers;
    enum prof_trace_clock clock;
    uint64_t resume_count, suspend_count;
    uint64_t stack_depth, sleep_time, least_duration;
    size_t rule_count, pattern_count, trigger_count;
    struct prof_rule rules[PROF_RULE_LIMIT];
    struct prof_pattern patterns[PROF_PATTERN_LIMIT];
    struct prof_trigger triggers[PROF_TRIGGER_LIMIT];
};

/* Reads up to `capacity` bytes of a file. Returns how many, or -1 and a reason. */
typedef long prof_file_reader(const char *path, char *bytes, size_t capacity, const char **reason);

enum { PROF_MISTAKE_SIZE = 768 };

/* Selects nothing. */
void prof_trace_options_reset(struct prof_trace_options *options, char *pool);

/* Applies a text on top of the options. After a mistake it returns false, and `mistake` names the
 * text and what is allowed. */
bool prof_trace_options_parse(struct prof_trace_options *options, const char *text,
                              prof_file_reader *read_file, char mistake[PROF_MISTAKE_SIZE]);

/* Gives the options in force one by one, as they could be typed. */
void prof_trace_options_describe(const struct prof_trace_options *options,
                                 void (*visit)(const char *option, void *context), void *context);

bool prof_trace_options_use_action(const struct prof_trace_options *options,
                                   enum prof_action action);

/* What selectors see of a tracepoint. */
struct prof_point_identity {
    const char *component;
    const char *group;
    uint32_t number;
    uint32_t level;
};

bool prof_selector_matches(const struct prof_selector *selector,
                           const struct prof_point_identity *point);
unsigned prof_trace_options_destinations(const struct prof_trace_options *options,
                                         const struct prof_point_identity *point);

bool prof_pattern_matches(const struct prof_pattern *pattern, const char *name, const char *file);

#endif
