#include "annotate/annotate.h"

#include "analysis/match.h"
#include "annotate/annotation.h"

#include <string.h>

struct weight annotation_self(const struct annotation *annotation, const struct source_line *line)
{
    enum tree_unit unit = annotation->report.query->unit;
    return unit == UNIT_TIME ? line->self : heap_weight(line->self_heap, unit);
}

struct weight annotation_total(const struct annotation *annotation, const struct source_line *line)
{
    enum tree_unit unit = annotation->report.query->unit;
    return unit == UNIT_TIME ? line->total : heap_weight(line->total_heap, unit);
}

uint32_t annotation_neighbour(const struct annotation *annotation, const struct graph_edge *edge,
                              uint32_t function, bool callers)
{
    const struct graph *graph = &annotation->report.graph;
    uint32_t caller = graph->nodes.items[edge->caller].function;
    uint32_t callee = graph->nodes.items[edge->callee].function;
    if ((callers ? callee : caller) != function)
        return 0;
    return callers ? caller : callee;
}

bool annotation_has_totals(const struct annotation *annotation)
{
    return annotation->report.profile->recorded & PROF_RECORDED_STACKS;
}

static int compare_heaviest_first(const void *left_item, const void *right_item, void *annotation)
{
    const struct listing *left = left_item;
    const struct listing *right = right_item;
    int order = COMPARE(annotation_self(annotation, &right->own).amount,
                        annotation_self(annotation, &left->own).amount);
    return order ? order : COMPARE(left->function, right->function);
}

/* A mark is shown in the function that holds it. */
static void match_owners(const struct profile *profile, bool *matched)
{
    for (uint32_t function = 1; function < profile->functions.count; function++) {
        uint32_t owner = profile_function(profile, function)->owner;
        if (matched[function] && owner) {
            matched[function] = false;
            matched[owner] = true;
        }
    }
}

/* The listings are in the order of their files, so each file is named once. */
static void warn_of_problems(const struct profile *profile, const struct listings *listings)
{
    const char *last_file = NULL;
    for (size_t i = 0; i < listings->list.count; i++) {
        const struct listing *listing = &listings->list.items[i];
        if (listing->lacks_lines)
            print_warning("no line table covers the time of %s; build it with profcc, or with -g",
                          profile_function(profile, listing->function)->key.name);
        if (listing->file == last_file || (!listing->open_error && !listing->file_is_newer))
            continue;
        last_file = listing->file;
        if (listing->open_error)
            print_warning("%s: %s; name its directory with --source-dir", listing->file,
                          strerror(listing->open_error));
        else
            print_warning("%s is newer than the program, so its lines may have moved",
                          listing->file);
    }
}

static void build_heap_graph(struct graph *graph, const struct report *report, const bool *focus)
{
    struct callers callers = {0};
    bool exact = report_find_callers(report, 0, &callers);
    graph_build(graph, report->tree, exact ? &callers : NULL, focus, 1);
    callers_free(&callers);
}

static bool write_annotated(const struct report *flat, const struct output *output,
                            void (*write)(const struct annotation *, const struct output *),
                            struct error *error)
{
    struct profile *profile = flat->profile;
    bool *matched = match_functions(profile, flat->query->focus, error);
    if (!matched)
        return false;
    match_owners(profile, matched);
    struct annotation annotation = {.report = *flat};
    struct listings *listings = &annotation.listings;
    listings_build(listings, profile, matched, output->source_directory);
    warn_of_problems(profile, listings);
    qsort_r(listings->list.items, listings->list.count, sizeof(struct listing),
            compare_heaviest_first, &annotation);
    if (flat->query->unit == UNIT_TIME)
        graph_of_profile(&annotation.report.graph, profile, matched, 0);
    else
        build_heap_graph(&annotation.report.graph, flat, matched);
    write(&annotation, output);
    graph_free(&annotation.report.graph);
    listings_free(listings);
    free(matched);
    return true;
}

bool write_annotated_text(const struct report *report, const struct output *output,
                          struct error *error)
{
    return write_annotated(report, output, write_annotation_text, error);
}

bool write_annotated_json(const struct report *report, const struct output *output,
                          struct error *error)
{
    return write_annotated(report, output, write_annotation_json, error);
}
