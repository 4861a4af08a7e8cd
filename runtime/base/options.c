#include "base/options.h"

#include "arch/system.h"

#include <signal.h>

enum { DEFAULT_RATE = 1000, RATE_LIMIT = 100000, FLUSH_SECONDS_LIMIT = 1000000 };

enum { DEFAULT_HEAP_INTERVAL = 512 << 10, HEAP_INTERVAL_LIMIT = 1 << 30 };

#define SHORTEST_FLUSH (PROF_SECOND / 1000)

struct span {
    const char *start;
    const char *end;
};

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static struct span trim(struct span span)
{
    while (span.start < span.end && is_blank(*span.start))
        span.start++;
    while (span.start < span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

/* Takes a lower-case word off the front of the span, where it may be in any case. */
static bool take(struct span *span, const char *word)
{
    const char *cursor = span->start;
    for (; *word; word++, cursor++) {
        if (cursor == span->end)
            return false;
        if ((*cursor >= 'A' && *cursor <= 'Z' ? *cursor - 'A' + 'a' : *cursor) != *word)
            return false;
    }
    span->start = cursor;
    return true;
}

static bool is(struct span span, const char *word)
{
    return take(&span, word) && span.start == span.end;
}

static bool take_digit(struct span *span, uint64_t *digit)
{
    if (span->start == span->end || *span->start < '0' || *span->start > '9')
        return false;
    *digit = (uint64_t)(*span->start++ - '0');
    return true;
}

/* Stops at the first digit that takes the number past the limit. */
static uint64_t take_number(struct span *span, uint64_t limit)
{
    uint64_t number = 0;
    uint64_t digit = 0;
    while (number <= limit && take_digit(span, &digit))
        number = number * 10 + digit;
    return number;
}

static bool set_rate(struct prof_run_options *options, struct span value)
{
    if (is(value, ""))
        return false;
    options->rate = (uint32_t)take_number(&value, RATE_LIMIT);
    return is(value, "") && options->rate <= RATE_LIMIT;
}

static bool set_clock(struct prof_run_options *options, struct span value)
{
    options->clock = is(value, "wall") ? PROF_CLOCK_WALL : PROF_CLOCK_CPU;
    return is(value, "wall") || is(value, "cpu");
}

static bool set_engine(struct prof_run_options *options, struct span value)
{
    options->engine = is(value, "perf") ? PROF_ENGINE_PERF : PROF_ENGINE_TIMER;
    return is(value, "perf") || is(value, "timer");
}

static bool set_flush(struct prof_run_options *options, struct span value)
{
    uint64_t interval = take_number(&value, FLUSH_SECONDS_LIMIT) * PROF_SECOND;
    uint64_t digit = 0;
    if (take(&value, "."))
        for (uint64_t unit = PROF_SECOND / 10; take_digit(&value, &digit); unit /= 10)
            interval += digit * unit;
    options->flush_interval = interval;
    return is(value, "") && interval >= SHORTEST_FLUSH &&
           interval <= FLUSH_SECONDS_LIMIT * PROF_SECOND;
}

static bool set_heap(struct prof_run_options *options, struct span value)
{
    uint64_t interval = take_number(&value, HEAP_INTERVAL_LIMIT);
    value = trim(value);
    int bits = 0;
    if (take(&value, "k"))
        bits = 10;
    else if (take(&value, "m"))
        bits = 20;
    else if (take(&value, "g"))
        bits = 30;
    options->heap_interval = interval << bits;
    return (is(value, "") || is(value, "b") || (bits && is(value, "ib"))) && interval &&
           interval <= (uint64_t)HEAP_INTERVAL_LIMIT >> bits;
}

/* RTMIN[+N] or RTMAX[-N]. */
static int real_time_signal(struct span name)
{
    int signal = 0;
    if (take(&name, "rtmin"))
        signal =
            SIGRTMIN + (!is(name, "+") && take(&name, "+") ? (int)take_number(&name, NSIG) : 0);
    else if (take(&name, "rtmax"))
        signal =
            SIGRTMAX - (!is(name, "-") && take(&name, "-") ? (int)take_number(&name, NSIG) : 0);
    return is(name, "") && signal >= SIGRTMIN && signal <= SIGRTMAX ? signal : 0;
}

static bool set_signal(struct prof_run_options *options, struct span value)
{
    static const struct {
        char name[sizeof "vtalrm"];
        unsigned char number;
    } signals[] = {{"usr1", SIGUSR1}, {"usr2", SIGUSR2},     {"hup", SIGHUP},    {"int", SIGINT},
                   {"quit", SIGQUIT}, {"term", SIGTERM},     {"alrm", SIGALRM},  {"prof", SIGPROF},
                   {"pwr", SIGPWR},   {"vtalrm", SIGVTALRM}, {"winch", SIGWINCH}};
    take(&value, "sig");
    options->snapshot_signal = real_time_signal(value);
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++)
        if (is(value, signals[index].name))
            options->snapshot_signal = signals[index].number;
    return options->snapshot_signal != 0;
}

static const struct setting {
    const char *name;
    bool (*set)(struct prof_run_options *options, struct span value);
    const char *allowed;
} settings[] = {
    {"rate", set_rate, "rate=HZ, a whole number from 0 to 100000"},
    {"clock", set_clock, "clock=cpu or clock=wall"},
    {"engine", set_engine, "engine=perf or engine=timer"},
    {"heap", set_heap, "heap or heap=BYTES, from 1 to 1g, such as 64k"},
    {"flush", set_flush, "flush=SECONDS, from 0.001 to 1000000"},
    {"signal", set_signal,
     "signal=USR1, USR2, HUP, INT, QUIT, TERM, ALRM, VTALRM, PROF, PWR, WINCH, RTMIN+N or RTMAX-N"},
};

static bool set_switch(struct prof_run_options *options, struct span item)
{
    if (is(item, "tree"))
        options->tree = true;
    else if (is(item, "alloc"))
        options->tree = options->alloc = true;
    else if (is(item, "heap"))
        options->heap_interval = DEFAULT_HEAP_INTERVAL;
    else if (is(item, "paused"))
        options->paused = true;
    else if (is(item, "live"))
        options->live = true;
    else
        return is(item, "");
    return true;
}

/* Returns null, or what would have been right. */
static const char *apply(struct prof_run_options *options, struct span item)
{
    if (set_switch(options, item))
        return NULL;
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++) {
        struct span value = item;
        if (!take(&value, settings[index].name))
            continue;
        value = trim(value);
        if (is(value, "") || take(&value, "="))
            return settings[index].set(options, trim(value)) ? NULL : settings[index].allowed;
    }
    return "rate=HZ, clock=cpu|wall, engine=perf|timer, tree, alloc, heap[=BYTES], paused, live, "
           "flush=SECONDS "
           "or "
           "signal=NAME";
}

bool prof_run_options_parse(const char *text, struct prof_run_options *options,
                            struct prof_option_error *error)
{
    const struct prof_run_options defaults = {.rate = DEFAULT_RATE};
    *options = defaults;
    while (text && *text) {
        struct span item = {text, text};
        while (*item.end && *item.end != ',')
            item.end++;
        text = *item.end ? item.end + 1 : item.end;
        item = trim(item);
        const char *allowed = apply(options, item);
        if (allowed) {
            *error =
                (struct prof_option_error){item.start, (size_t)(item.end - item.start), allowed};
            *options = defaults;
            return false;
        }
    }
    return true;
}
