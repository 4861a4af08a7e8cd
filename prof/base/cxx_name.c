#include "base/cxx_name.h"

#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

static const char operator_keyword[] = "operator";

bool spans_equal(struct span left, struct span right)
{
    return left.size == right.size && memcmp(left.start, right.start, (size_t)left.size) == 0;
}

bool span_is(struct span span, const char *text)
{
    return spans_equal(span, (struct span){text, (int)strlen(text)});
}

static struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (int)(end - start)};
}

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

/* The end of an operator's name whose brackets are none, as "operator<<"; else the text itself. */
static const char *skip_operator(const char *text)
{
    static const char *const symbols[] = {
        "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "()", "[]", "<", ">"};
    if (!starts_with(text, operator_keyword))
        return text;
    const char *symbol = text + strlen(operator_keyword);
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (starts_with(symbol, symbols[i]))
            return symbol + strlen(symbols[i]);
    return text;
}

static const char *skip_word(const char *text)
{
    const char *end = skip_operator(text);
    if (end == text)
        while (is_in_word(*end))
            end++;
    return end;
}

/* From an opening bracket to behind its partner. The demangler writes a comparison as "(a)<(b)" or
 * "((a)>(b))", so angle brackets count only outside parentheses, and open none behind them. */
static const char *skip_brackets(const char *text)
{
    int angles = 0;
    int others = 0;
    const char *next = text;
    do {
        const char *end = skip_word(next);
        if (end != next) {
            next = end;
            continue;
        }
        others += (strchr("({[", *next) != NULL) - (strchr(")}]", *next) != NULL);
        if (!others && *next == '<')
            angles += next == text || next[-1] != ')';
        else if (!others && *next == '>')
            angles -= next[-1] != '-';
        next++;
    } while (*next && (angles > 0 || others > 0));
    return next;
}

/* The name of a conversion holds a whole type. */
static const char *end_of_part_word(const char *text)
{
    bool is_conversion = starts_with(text, "operator ");
    const char *next = skip_operator(text);
    while (*next && *next != '(' && (is_conversion || (*next != '<' && !starts_with(next, "::"))))
        next = *next == '{' || *next == '<' ? skip_brackets(next) : next + 1;
    return next;
}

name_parts split_name(const char *name)
{
    name_parts parts = {0};
    for (const char *next = name;; next += strlen("::")) {
        const char *arguments = end_of_part_word(next);
        const char *parameters = *arguments == '<' ? skip_brackets(arguments) : arguments;
        const char *end = *parameters == '(' ? skip_brackets(parameters) : parameters;
        while (*end && !starts_with(end, "::"))
            end++;
        struct span word = span_between(next, arguments);
        word.size -= word.size && arguments[-1] == ' ';
        *LIST_APPEND(&parts) = (struct name_part){
            word, {span_between(arguments, parameters), span_between(parameters, end)}};
        if (!*end)
            return parts;
        next = end;
    }
}

char *join_words(const name_parts *parts, size_t first, size_t end)
{
    struct text_builder text;
    FILE *out = text_start(&text);
    for (size_t i = first; i < end; i++)
        fprintf(out, "%s%.*s", i > first ? "::" : "", parts->items[i].word.size,
                parts->items[i].word.start);
    return text_finish(&text);
}

bool is_closure(struct span word)
{
    return word.size && (starts_with(word.start, "{lambda") || starts_with(word.start, "$_"));
}

/* A linkage name does not say which namespaces are inline, so they are known by their names. */
static bool is_inline_namespace(struct span word)
{
    static const char *const patterns[] = {"__cxx11", "__[0-9]", "__ndk1",
                                           "_V[0-9]", "*_abi_*", "lts_[0-9]*"};
    char text[64];
    snprintf(text, sizeof text, "%.*s", word.size, word.start);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], text, 0) == 0)
            return true;
    return false;
}

/* Such an argument is the last, or is followed by another of its kind. */
static const char *skip_default_arguments(const char *text)
{
    static const char *const defaults[] = {", std::allocator<",      ", std::char_traits<",
                                           ", std::default_delete<", ", std::less<",
                                           ", std::hash<",           ", std::equal_to<"};
    const char *next = text;
    for (size_t i = 0; *next == ',' && i < COUNT_OF(defaults);)
        if (starts_with(next, defaults[i++])) {
            next = skip_brackets(strchr(next, '<'));
            i = 0;
        }
    return next != text && (*next == '>' || starts_with(next, " >")) ? next : text;
}

/* The end of what tidy_name leaves out here; else the text itself. */
static const char *skip_clutter(const char *text)
{
    static const char anonymous[] = "(anonymous namespace)::";
    if (starts_with(text, anonymous))
        return text + strlen(anonymous);
    if (starts_with(text, "[abi:"))
        return skip_brackets(text);
    if (starts_with(text, " >"))
        return text + 1;
    const char *end = skip_word(text);
    if (starts_with(end, "::") && is_inline_namespace(span_between(text, end)))
        return end + strlen("::");
    return skip_default_arguments(text);
}

void tidy_name(char *name)
{
    static const char spelled_out[] = "std::basic_string<char>";
    const size_t spelled_size = strlen(spelled_out);
    char *out = name;
    for (const char *next = name; *next;) {
        const char *end = skip_clutter(next);
        if (end == next) {
            end = skip_word(next);
            end += end == next;
            out = (char *)memmove(out, next, (size_t)(end - next)) + (end - next);
        }
        if ((size_t)(out - name) >= spelled_size &&
            !memcmp(out - spelled_size, spelled_out, spelled_size))
            out = stpcpy(out - spelled_size, "std::string");
        next = end;
    }
    *out = '\0';
}

/* Where a name in brackets began, in the text that is read and in that which is written. */
struct name_start {
    const char *source;
    long written;
};

char *rename_closures(const char *name, const char *(*find)(struct span type, void *context),
                      void *context)
{
    static const char call[] = "::operator()";
    struct text_builder text;
    FILE *out = text_start(&text);
    LIST(struct name_start) starts = {0};
    *LIST_APPEND(&starts) = (struct name_start){name, 0};
    for (const char *next = name, *end; *next; next = end) {
        end = *next == '{' ? skip_brackets(next) : skip_word(next);
        end += end == next;
        struct name_start *start = &starts.items[starts.count - 1];
        const char *known = is_closure(span_between(next, end))
                                ? find(span_between(start->source, end), context)
                                : NULL;
        if (known) {
            /* The place says it all, so only the name as a whole keeps its scope. */
            if (starts.count > 1)
                fseek(out, start->written, SEEK_SET);
            fputs(known, out);
            end += starts_with(end, call) ? strlen(call) : 0;
            continue;
        }
        fwrite(next, 1, (size_t)(end - next), out);
        if (*next == '<' || *next == '(')
            *LIST_APPEND(&starts) = (struct name_start){end, ftell(out)};
        else if ((*next == '>' || *next == ')') && starts.count > 1)
            starts.count--;
        else if (*next == ' ' && next != name && next[-1] == ',')
            *start = (struct name_start){end, ftell(out)};
    }
    free(starts.items);
    return text_finish(&text);
}
