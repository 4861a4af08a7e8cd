#include "driver/request.h"

#include "driver/response.h"
#include "driver/spelling.h"

#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

struct parser {
    struct request request;
    const char *open_option; /* one whose value is the next word */
    const char *language;
    unsigned needed;    /* treatments */
    unsigned ruled_out; /* treatments */
    bool only_operands;
};

static void read_linker_option(struct parser *parser, const char *option)
{
    if (word_matches(option, PATTERNS("-r", "-Ur", "-i", "--relocatable", "-relocatable")))
        parser->request.product = PRODUCT_OBJECT;
    else if (word_matches(option, PATTERNS("-shared", "--shared", "-Bshareable")))
        parser->request.product = PRODUCT_LIBRARY;
    else if (word_matches(option, PATTERNS("--gc-sections", "-gc-sections")))
        parser->request.collects_sections = true;
    else if (strcmp(option, "-lc") == 0)
        parser->request.names_libc = true;
}

static void read_linker_options(struct parser *parser, const char *list)
{
    char *copy = xstrdup(list);
    for (char *rest = copy; rest;)
        read_linker_option(parser, strsep(&rest, ","));
    free(copy);
}

static void read_value(struct parser *parser, const char *option, const char *value)
{
    if (word_matches(option, PATTERNS("-o", "--output*"))) {
        parser->request.output = value;
    } else if (word_matches(option, PATTERNS("-x", "--language*"))) {
        parser->language = strcmp(value, "none") == 0 ? NULL : value;
    } else if (word_matches(option, PATTERNS("-fuse-ld=", "--ld-path="))) {
        parser->request.linker = value;
    } else if (strcmp(option, "-fsanitize=") == 0) {
        parser->request.has_interceptors |= strstr(value, "address") || strstr(value, "thread") ||
                                            strstr(value, "memory") || strstr(value, "leak");
    } else if (strcmp(option, "-L") == 0) {
        words_add(&parser->request.library_directories, value);
    } else if (strcmp(option, "-l") == 0) {
        words_add(&parser->request.libraries, value);
        parser->needed |= TREATMENT_LINK;
        parser->request.names_libc |= strcmp(value, "c") == 0;
        if (word_matches(value, PATTERNS("stdc++", "c++")))
            parser->request.cxx_library = value;
    } else if (word_matches(option, PATTERNS("-Wl,", "-Xlinker", "--for-linker*"))) {
        parser->needed |= TREATMENT_LINK;
        read_linker_options(parser, value);
    }
}

static void read_joined_value(struct parser *parser, const char *word)
{
    const char *const *options =
        PATTERNS("-o", "--output=", "-x", "--language=", "-fuse-ld=", "--ld-path=", "-l", "-L",
                 "-Wl,", "--for-linker=", "-fsanitize=");
    for (; *options; options++)
        if (word_starts_with(word, *options))
            read_value(parser, *options, word + strlen(*options));
}

static void read_flag(struct parser *parser, const char *option)
{
    struct request *request = &parser->request;
    parser->ruled_out |= spelling_ruled_out(option);
    request->omits_libraries |= word_matches(
        option, PATTERNS("-nostdlib", "--no-standard-libraries", "-nodefaultlibs", "-nolibc"));
    request->sets_debug_level |= spelling_sets_debug_level(option);
    request->sets_position_independence |= word_matches(option, PATTERNS("-fPIC", "-fpic"));
    request->saves_assembly |= word_matches(option, PATTERNS("-save-temps*", "--save-temps*"));
    request->embeds_bitcode |= word_starts_with(option, "-fembed-bitcode");
    if (word_matches(option, PATTERNS("-fsplit-stack", "-fno-split-stack")))
        request->splits_stacks = strcmp(option, "-fsplit-stack") == 0;
    request->wants_help |= strcmp(option, "--help") == 0;
    request->is_static |=
        word_matches(option, PATTERNS("-static", "--static", "-static-pie", "--static-pie"));
    read_linker_option(parser, option);
    read_joined_value(parser, option);
}

static void read_input(struct parser *parser, const char *file)
{
    words_add(&parser->request.inputs, file);
    parser->needed |= spelling_treatment(file, parser->language);
    parser->request.names_libc |= word_matches(lbasename(file), PATTERNS("libc.a", "libc.so*"));
}

/* Returns whether the compiler is to see the word. */
static bool read_word(struct parser *parser, const char *word)
{
    if (parser->open_option) {
        read_value(parser, parser->open_option, word);
        parser->open_option = NULL;
    } else if (parser->only_operands || word[0] != '-' || word[1] == '\0') {
        read_input(parser, word);
    } else if (word_starts_with(word, REQUEST_OWN_PREFIX)) {
        words_add(&parser->request.plugin_arguments, word + strlen(REQUEST_OWN_PREFIX));
        return false;
    } else if (word_matches(word, PATTERNS("-p", "-pg", "--profile"))) {
        return false;
    } else if (strcmp(word, "--") == 0) {
        parser->only_operands = true;
    } else if (spelling_takes_value(word)) {
        parser->open_option = word;
    } else {
        read_flag(parser, word);
    }
    return true;
}

/* A response file is passed on as one, since its words may be too many for a command line. */
static const char *read_response_file(struct parser *parser, const char *argument)
{
    struct words words = response_expand(argument);
    struct words kept = {0};
    for (size_t index = 0; index < words.count; index++)
        if (read_word(parser, words.items[index]))
            words_add(&kept, words.items[index]);
    if (kept.count < words.count)
        argument = response_create(&kept);
    free((void *)words.items);
    free((void *)kept.items);
    return argument;
}

static void read_argument(struct parser *parser, const char *argument)
{
    if (argument[0] == '@')
        argument = read_response_file(parser, argument);
    else if (!read_word(parser, argument))
        return;
    struct request *request = &parser->request;
    words_add(parser->only_operands ? &request->operands : &request->arguments, argument);
}

struct request request_parse(const struct words *preset, const struct words *arguments)
{
    struct parser parser = {.request.output = "a.out"};
    for (size_t index = 0; index < preset->count; index++)
        read_word(&parser, preset->items[index]);
    for (size_t index = 0; index < arguments->count; index++)
        read_argument(&parser, arguments->items[index]);

    /* An option without its value would swallow what profcc adds. The compiler will refuse it. */
    unsigned treatments = parser.open_option ? 0 : parser.needed & ~parser.ruled_out;
    parser.request.preprocesses = treatments & TREATMENT_PREPROCESS;
    parser.request.compiles = treatments & TREATMENT_COMPILE;
    parser.request.links = treatments & TREATMENT_LINK;
    return parser.request;
}

bool request_names_linker(const struct request *request, const char *name)
{
    return request->linker && strstr(lbasename(request->linker), name);
}
