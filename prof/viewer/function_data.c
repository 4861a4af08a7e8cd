#include "viewer/function_data.h"

#include "analysis/callers.h"
#include "analysis/group.h"
#include "analysis/names.h"
#include "model/origin.h"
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

static void write_function(FILE *out, struct profile *profile, uint32_t number)
{
    const char *name = function_name(profile, number);
    const struct function *function = profile_function(profile, number);
    enum origin origin = function_origin(profile, number);
    fputs("{\"name\":", out);
    write_page_text(out, name);
    write_text_field(out, "linkage", function->key.name, name);
    write_text_field(out, "brief", function_short_name(profile, number), name);
    write_text_field(out, "scope", function->key.scope, "");
    write_text_field(out, "file", function->key.file, "");
    write_number_field(out, "line", function->line);
    write_number_field(out, "owner", function->owner);
    write_number_field(out, "twin", function->key.twin);
    write_flag_field(out, "local", function_is(function, FUNCTION_STATIC | FUNCTION_MARK));
    write_flag_field(out, "isStatic", function_is(function, FUNCTION_LOCAL));
    write_flag_field(out, "foreign", origin == ORIGIN_SYSTEM_HEADER || origin == ORIGIN_LIBRARY);
    write_flag_field(out, "remark", origin == ORIGIN_REMARK);
    write_flag_field(out, "isGroup", function_is(function, FUNCTION_GROUP));
    write_flag_field(out, "counted", function_is(function, FUNCTION_COUNTED));
    write_flag_field(out, "incomplete", function_is(function, FUNCTION_INCOMPLETE));
    write_flag_field(out, "isThread", function_is_thread(function));
    fputc('}', out);
}

static void write_groupings(FILE *out, struct profile *profile)
{
    size_t count = profile->functions.count;
    fputs(",\n\"groupings\":{", out);
    for (enum grouping grouping = 0; grouping < GROUP_COUNT; grouping++) {
        uint32_t *groups = group_functions(profile, grouping);
        fprintf(out, "%s\"%s\":[0", grouping ? ",\n" : "", grouping_names[grouping]);
        for (uint32_t function = 1; function < count; function++)
            fprintf(out, ",%" PRIu32, groups[function] == function ? 0 : groups[function]);
        fputc(']', out);
        free(groups);
    }
    fputc('}', out);
}

/* Summed for each caller and callee. The page adds what its trees know. */
static void write_call_sites(FILE *out, const struct profile *profile)
{
    if (!callers_are_known(profile)) {
        fputs(",\n\"callSites\":null", out);
        return;
    }
    struct callers callers;
    callers_build(&callers, profile, &(struct tree){0}, (struct relabelling){0});
    const char *separator = "";
    fputs(",\n\"callSites\":[", out);
    for (size_t i = 0; i < callers.edges.count; i++) {
        const struct call_edge *edge = &callers.edges.items[i];
        if (!edge->caller)
            continue;
        fprintf(out, "%s[%" PRIu32 ",%" PRIu32 ",", separator, edge->caller, edge->callee);
        write_page_integer(out, edge->calls);
        fprintf(out, ",%d]", edge->incomplete);
        separator = ",";
    }
    fputc(']', out);
    callers_free(&callers);
}

void write_page_functions(FILE *out, struct profile *profile)
{
    write_call_sites(out, profile);
    write_groupings(out, profile);
    fputs(",\n\"functions\":[{\"name\":\"\"}", out);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        fputs(",\n", out);
        write_function(out, profile, number);
    }
    fputc(']', out);
}
