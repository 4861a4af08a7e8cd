/* properties=FILE, as any editor may have saved it. */
#include "base/memory.h"
#include "trace/options/parser.h"

#include <iconv.h>

enum {
    DEPTH_LIMIT = 4,
    FILE_LIMIT = 32,
    RAW_CAPACITY = PROF_PROPERTIES_SIZE_LIMIT + 1,
    /* Two bytes of UTF-16 become at most three of UTF-8. */
    MAPPED_SIZE = 3 * PROF_PROPERTIES_SIZE_LIMIT,
};

static bool declares_utf16(struct prof_span text)
{
    return prof_span_skip(&text, "\xff\xfe") || prof_span_skip(&text, "\xfe\xff");
}

/* Converts the text to UTF-8, just after the room for the file's own bytes. */
static bool convert_utf16(struct prof_span *text, char *memory)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    char *in = memory, *out = memory + RAW_CAPACITY;
    size_t left = prof_span_size(*text), room = MAPPED_SIZE - RAW_CAPACITY;
    bool converted = iconv(converter, &in, &left, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *text = (struct prof_span){memory + RAW_CAPACITY, out};
    return converted;
}

/* Byte-order marks and no-break spaces become blanks. */
static void blank_invisibles(char *text, const char *end)
{
    static const char *const invisibles[] = {"\xef\xbb\xbf", "\xc2\xa0"};
    for (; text < end; text++) {
        for (size_t i = 0; i < sizeof invisibles / sizeof *invisibles; i++) {
            size_t size = prof_length(invisibles[i]);
            if (size <= (size_t)(end - text) && prof_equal_bytes(text, invisibles[i], size))
                prof_copy(text, "   ", size);
        }
    }
}

static struct prof_span take_line(struct prof_span *text)
{
    struct prof_span line = {text->start, text->start};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    text->start = line.end;
    if (text->start < text->end && *text->start == '\r')
        text->start++;
    if (text->start < text->end && *text->start == '\n')
        text->start++;
    return prof_span_trim(line);
}

/* A comment starts the line, or follows a blank outside braces: t#.out is a file's name. */
static struct prof_span remove_comment(struct prof_span line)
{
    long depth = 0;
    for (struct prof_span rest = line; !prof_span_is_empty(rest); rest.start++) {
        const char *here = rest.start;
        bool stands_apart = here == line.start || here[-1] == ' ' || here[-1] == '\t';
        if (!depth && stands_apart && (prof_span_skip(&rest, "#") || prof_span_skip(&rest, "//")))
            return prof_span_trim((struct prof_span){line.start, here});
        depth += (*here == '{') - (*here == '}');
    }
    return line;
}

static bool parse_lines(struct prof_parser *parser, struct prof_span text)
{
    for (parser->line = 1; !prof_span_is_empty(text); parser->line++) {
        struct prof_span line = remove_comment(take_line(&text));
        struct prof_span before, after;
        parser->option = line;
        if (prof_span_split(line, '\0', &before, &after))
            return prof_parser_reject(
                parser, line,
                "expected UTF-8 without null bytes, or UTF-16 with a byte-order mark");
        if (!prof_parse_options(parser, line))
            return false;
    }
    return true;
}

static bool parse_file(struct prof_parser *parser, const char *path, char *memory)
{
    const char *reason = "";
    long size = parser->read_file(path, memory, RAW_CAPACITY, &reason);
    if (size < 0)
        return prof_parser_reject(parser, parser->option, "cannot read the file: %s", reason);
    if (size > PROF_PROPERTIES_SIZE_LIMIT)
        return prof_parser_reject(parser, parser->option, "the file may have at most 1 MiB");

    struct prof_span text = {memory, memory + size};
    if (declares_utf16(text) && !convert_utf16(&text, memory))
        return prof_parser_reject(parser, parser->option, "cannot convert the file from UTF-16");
    blank_invisibles(memory + (text.start - memory), text.end);
    struct prof_parser inner = *parser;
    inner.file = path;
    inner.depth++;
    bool parsed = parse_lines(&inner, text);
    parser->files_read = inner.files_read;
    return parsed;
}

PROF_OPTION_PARSER(prof_parse_properties)
{
    const char *path;
    prof_span_unbrace(&value);
    if (prof_span_is_empty(value))
        return prof_parser_reject(parser, value, "expected a file's name");
    if (parser->depth == DEPTH_LIMIT || ++parser->files_read > FILE_LIMIT)
        return prof_parser_reject(parser, value, "at most %d files may be read, nested %d deep",
                                  FILE_LIMIT, DEPTH_LIMIT);
    if (!prof_parser_keep(parser, value, &path))
        return false;
    char *memory = prof_map(MAPPED_SIZE);
    if (!memory)
        return prof_parser_reject(parser, value, "there is no memory to read the file");
    bool parsed = parse_file(parser, path, memory);
    prof_unmap(memory, MAPPED_SIZE);
    return parsed;
}
