#include "trace/options/parser.h"

enum { QUOTED_LIMIT = 120, TEXT_LIMIT = 2048, ALLOWED_SIZE = 320 };

static int quoted_size(struct prof_span text)
{
    return prof_span_size(text) < QUOTED_LIMIT ? (int)prof_span_size(text) : QUOTED_LIMIT;
}

static void append(char *mistake, const char *pattern, ...) PROF_PRINTF(2, 3);
static void append(char *mistake, const char *pattern, ...)
{
    size_t used = prof_length(mistake);
    va_list arguments;
    va_start(arguments, pattern);
    prof_format_list(mistake + used, PROF_MISTAKE_SIZE - used, pattern, arguments);
    va_end(arguments);
}

bool prof_parser_reject(struct prof_parser *parser, struct prof_span text, const char *allowed, ...)
{
    char advice[ALLOWED_SIZE];
    va_list arguments;
    va_start(arguments, allowed);
    prof_format_list(advice, sizeof advice, allowed, arguments);
    va_end(arguments);

    char *mistake = parser->mistake;
    mistake[0] = '\0';
    if (parser->file)
        append(mistake, "%.*s, line %u: ", QUOTED_LIMIT, parser->file, parser->line);
    if (!prof_span_is_empty(text) && prof_span_size(text) != prof_span_size(parser->option))
        append(mistake, "\"%.*s\" in ", quoted_size(text), text.start);
    append(mistake, "\"%.*s\": %s", quoted_size(parser->option), parser->option.start, advice);
    return false;
}

bool prof_parser_keep(struct prof_parser *parser, struct prof_span text, const char **kept)
{
    struct prof_trace_options *options = parser->options;
    size_t size = prof_span_size(text);
    if (size > TEXT_LIMIT)
        return prof_parser_reject(parser, text, "at most %d bytes are allowed", TEXT_LIMIT);

    char *entry = options->pool;
    while (entry < options->pool + options->pool_used) {
        size_t length = prof_length(entry);
        *kept = entry;
        if (length == size && prof_equal_bytes(entry, text.start, size))
            return true;
        entry += length + 1;
    }
    if (size >= PROF_OPTION_POOL_SIZE - options->pool_used)
        return prof_parser_reject(parser, text, "all options together may name %d KiB of text",
                                  PROF_OPTION_POOL_SIZE >> 10);
    prof_copy(entry, text.start, size);
    entry[size] = '\0';
    options->pool_used += size + 1;
    *kept = entry;
    return true;
}
