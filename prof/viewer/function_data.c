#include "viewer/function_data.h"

#include "base/demangle.h"
#include "viewer/tree_data.h"

#include <inttypes.h>
#include <string.h>

static void write_text_field(FILE *out, const char *name, const char *text, const char *usual)
{
    if (strcmp(text, usual) == 0)
        return;
    fprintf(out, ",\"%s\":", name);
    write_page_text(out, text);
}

static void write_number_field(FILE *out, const char *name, uint32_t number)
{
    if (number)
        fprintf(out, ",\"%s\":%" PRIu32, name, number);
}

static void write_flag_field(FILE *out, const char *name, bool flag)
{
    if (flag)
        fprintf(out, ",\"%s\":true", name);
}

/* Empty if it would be the whole name. */
static char *brief_name_of(const struct function *function)
{
    char *bare = demangle_without_parameters(function->key.name);
    bool is_mangled = strcmp(bare, function->key.name) != 0;
    char *brief = without_template_arguments(is_mangled ? bare : "");
    free(bare);
    return brief;
}

static void write_function(FILE *out, struct profile *profile, uint32_t number)
{
    const char *name = profile_demangled_name(profile, number);
    const struct function *function = profile_function(profile, number);
    char *brief = brief_name_of(function);
    fputs("{\"name\":", out);
    write_page_text(out, name);
    write_text_field(out, "linkage", function->key.name, name);
    write_text_field(out, "brief", brief, "");
    write_text_field(out, "scope", function->key.scope, "");
    write_text_field(out, "file", function->key.file, "");
    write_number_field(out, "line", function->line);
    write_number_field(out, "twin", function->key.twin);
    write_flag_field(out, "local", function_is(function, FUNCTION_STATIC | FUNCTION_MARK));
    write_flag_field(out, "counted", function_is(function, FUNCTION_COUNTED));
    write_flag_field(out, "isThread", function_is_thread(function));
    fputc('}', out);
    free(brief);
}

void write_page_functions(FILE *out, struct profile *profile)
{
    fputs("[{\"name\":\"\"}", out);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        fputs(",\n", out);
        write_function(out, profile, number);
    }
    fputc(']', out);
}
