/* Which functions are meant. */
#include "trace/options/parser.h"

/* The colon of file:name, which is one that stands alone. */
static const char *find_colon(struct prof_span text)
{
    for (const char *cursor = text.start; cursor < text.end; cursor++) {
        if (*cursor != ':')
            continue;
        if (cursor + 1 == text.end || cursor[1] != ':')
            return cursor;
        cursor++;
    }
    return NULL;
}

static bool ends_with(struct prof_span text, const char *suffix)
{
    size_t size = prof_length(suffix);
    return prof_span_size(text) >= size && prof_equal_bytes(text.end - size, suffix, size);
}

bool prof_parse_pattern(struct prof_parser *parser, struct prof_span text,
                        struct prof_pattern *pattern)
{
    *pattern = (struct prof_pattern){0};
    struct prof_span name = text;
    pattern->excludes = prof_span_skip(&name, "!");
    pattern->wants_values = ends_with(name, "()") && !ends_with(name, "operator()");
    if (pattern->wants_values)
        name.end -= 2;
    const char *colon = find_colon(name);
    struct prof_span file =
        prof_span_trim((struct prof_span){name.start, colon ? colon : name.start});
    name = prof_span_trim((struct prof_span){colon ? colon + 1 : name.start, name.end});
    if (prof_span_is_empty(name) || (colon && prof_span_is_empty(file)))
        return prof_parser_reject(parser, text, "expected a glob: name, file:name or name()");
    return prof_parser_keep(parser, text, &pattern->text) &&
           prof_parser_keep(parser, name, &pattern->name) &&
           (!colon || prof_parser_keep(parser, file, &pattern->file));
}

/* An earlier pattern for the same functions can never win again, so it is dropped. */
static bool add_pattern(struct prof_parser *parser, const struct prof_pattern *pattern)
{
    struct prof_trace_options *options = parser->options;
    size_t kept = 0;
    for (size_t i = 0; i < options->pattern_count; i++)
        if (options->patterns[i].name != pattern->name ||
            options->patterns[i].file != pattern->file)
            options->patterns[kept++] = options->patterns[i];
    if (kept == PROF_PATTERN_LIMIT)
        return prof_parser_reject(parser, parser->option, "at most %d patterns are allowed",
                                  PROF_PATTERN_LIMIT);
    options->patterns[kept] = *pattern;
    options->pattern_count = kept + 1;
    return true;
}

PROF_OPTION_PARSER(prof_parse_methods)
{
    prof_span_unbrace(&value);
    do {
        struct prof_pattern pattern;
        if (!prof_parse_pattern(parser, prof_span_take(&value), &pattern) ||
            !add_pattern(parser, &pattern))
            return false;
    } while (!prof_span_is_empty(value));
    return true;
}

/* Returns the end of the [set] at `glob`, or null if the bracket starts none, as in operator[]. */
static const char *match_set(const char *glob, unsigned char character, bool *matches)
{
    bool negated = glob[1] == '!' || glob[1] == '^';
    const unsigned char *first = (const unsigned char *)glob + 1 + negated;
    const unsigned char *cursor = first;
    bool found = false;
    for (; *cursor && *cursor != ']'; cursor++) {
        bool is_range = cursor[1] == '-' && cursor[2] && cursor[2] != ']';
        found |= character >= *cursor && character <= cursor[is_range ? 2 : 0];
        cursor += is_range ? 2 : 0;
    }
    *matches = found != negated;
    return *cursor && cursor > first ? (const char *)cursor + 1 : NULL;
}

/* Returns the rest of the glob if its first element matches the character. */
static const char *match_one(const char *glob, char character)
{
    bool matches;
    const char *end = *glob == '[' ? match_set(glob, (unsigned char)character, &matches) : NULL;
    if (end)
        return matches ? end : NULL;
    if (*glob == '?')
        return glob + 1;
    if (*glob == '\\' && glob[1])
        glob++;
    return *glob == character ? glob + 1 : NULL;
}

/* fnmatch is not used: it depends on the program's locale, and may allocate. */
static bool glob_matches(const char *glob, const char *text)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*glob == '*') {
            after_star = ++glob;
            retry = text;
            continue;
        }
        glob = match_one(glob, *text++);
        if (!glob && !after_star)
            return false;
        if (!glob) {
            glob = after_star;
            text = ++retry;
        }
    }
    while (*glob == '*')
        glob++;
    return !*glob;
}

/* Leading directories may be left out. */
static bool file_matches(const char *glob, const char *path)
{
    for (const char *tail = path; *tail; tail++)
        if ((tail == path || tail[-1] == '/') && glob_matches(glob, tail))
            return true;
    return false;
}

bool prof_pattern_matches(const struct prof_pattern *pattern, const char *name, const char *file)
{
    return glob_matches(pattern->name, name) &&
           (!pattern->file || file_matches(pattern->file, file));
}
