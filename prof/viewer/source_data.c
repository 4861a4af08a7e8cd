#include "viewer/source_data.h"

#include "analysis/listing.h"
#include "base/json.h"
#include "model/origin.h"
#include "viewer/tree_data.h"

#include <inttypes.h>
#include <string.h>

/* The caller frees the flags. */
static bool *own_functions_that_ran(const struct profile *profile)
{
    bool *ran = allocate(profile->functions.count, sizeof *ran);
    for (uint32_t node = 1; node < tree_size(&profile->tree); node++)
        ran[tree_node(&profile->tree, node)->function] = true;
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        ran[number] = (ran[number] || function->calls || function_self(function).amount) &&
                      !function_is(function, FUNCTION_MARK | FUNCTION_GROUP) &&
                      function_origin(profile, number) == ORIGIN_OWN;
    }
    return ran;
}

static void write_figures(FILE *out, const struct source_line *line)
{
    fputc('[', out);
    write_page_calls(out, line->counted, line->calls);
    fprintf(out, ",%d,", line->calls_incomplete);
    write_page_amounts(out, line->total, line->total_heap);
    fputc(']', out);
}

/* With no number if it stands for the code that is on none of the lines. */
static void write_line(FILE *out, uint32_t number, const struct line_figures *figures)
{
    fprintf(out, "[%" PRIu32 ",", number);
    write_figures(out, &figures->sum);
    fputc(',', out);
    write_page_amounts(out, figures->sum.self, figures->sum.self_heap);
    for (size_t i = 0; i < figures->entry_count; i++) {
        if (!figures->entries[i]->key.callee)
            continue;
        fprintf(out, ",[%" PRIu32 ",", figures->entries[i]->key.callee);
        write_figures(out, figures->entries[i]);
        fputc(']', out);
    }
    fputc(']', out);
}

static void write_listing(FILE *out, const struct listing *listing)
{
    fprintf(out, "{\"callee\":%" PRIu32 ",\"first\":%" PRIu32 ",\"last\":%" PRIu32 ",\"lines\":[",
            listing->function, listing->lines.count ? listing->lines.items[0].number : 0,
            listing->lines.count ? listing->lines.items[listing->lines.count - 1].number : 0);
    write_line(out, 0, &(struct line_figures){.sum = listing->elsewhere});
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listed_line *line = &listing->lines.items[i];
        if (!line->figures->entry_count)
            continue;
        fputc(',', out);
        write_line(out, line->number, line->figures);
    }
    fputs("]}", out);
}

/* A template's instantiations share their lines, so each is written once. Says if there were any.
 */
static bool write_texts(FILE *out, const struct listing *first, const struct listing *end)
{
    struct map written = {0};
    const char *separator = "";
    for (const struct listing *listing = first; listing != end; listing++) {
        for (size_t i = 0; i < listing->lines.count; i++) {
            const struct listed_line *line = &listing->lines.items[i];
            if (!line->text || (*map_at(&written, line->number, 0))++)
                continue;
            fprintf(out, "%s\"%" PRIu32 "\":", separator, line->number);
            json_write_string(out, line->text);
            separator = ",";
        }
    }
    map_free(&written);
    return *separator;
}

static bool write_file(FILE *out, const struct listing *first, const struct listing *end,
                       bool with_text)
{
    int open_error = 0;
    bool is_newer = false;
    fputs("{\"listings\":[", out);
    for (const struct listing *listing = first; listing != end; listing++) {
        fputs(listing == first ? "" : ",\n", out);
        write_listing(out, listing);
        open_error = open_error ? open_error : listing->open_error;
        is_newer |= listing->file_is_newer;
    }
    fputs("],\n\"path\":", out);
    write_page_text(out, first->file);
    fputs(",\"error\":", out);
    write_page_text(out, open_error ? strerror(open_error) : "");
    fprintf(out, ",\"isNewer\":%s,\"texts\":{", is_newer ? "true" : "false");
    bool has_text = with_text && write_texts(out, first, end);
    fputs("}}", out);
    return has_text;
}

size_t write_page_sources(FILE *out, const struct profile *profile, const struct output *output)
{
    bool *wanted = own_functions_that_ran(profile);
    struct listings listings;
    listings_build(&listings, profile, wanted, output->source_directory);
    free(wanted);
    fprintf(out, ",\n\"sources\":{\"leftOut\":%s,\"hasTotals\":%s,\"files\":[",
            output->no_source ? "true" : "false",
            profile->recorded & PROF_RECORDED_STACKS ? "true" : "false");
    size_t file_count = 0;
    const struct listing *all = listings.list.items;
    for (size_t first = 0, end = 0; first < listings.list.count; first = end) {
        while (end < listings.list.count && all[end].file == all[first].file)
            end++;
        fputs(first ? ",\n" : "", out);
        file_count += write_file(out, all + first, all + end, !output->no_source);
    }
    fputs("]}", out);
    listings_free(&listings);
    return file_count;
}
