#include "viewer/opening.h"

#include "viewer/tree_data.h"

#include <inttypes.h>
#include <string.h>

bool stands_for_thread(const struct function *function)
{
    static const char prefix[] = "<thread ";
    return function_is(function, FUNCTION_STAND_IN) &&
           strncmp(function->key.name, prefix, strlen(prefix)) == 0;
}

static void merge_threads(struct tree *result, const struct profile *profile)
{
    const struct tree *source = &profile->tree;
    uint32_t *places = allocate(tree_size(source), sizeof *places);
    tree_init(result);
    for (uint32_t number = 0; number < tree_size(source); number++) {
        const struct node *node = tree_node(source, number);
        if (number == TREE_ROOT || stands_for_thread(profile_function(profile, node->function)))
            tree_add_own(result, TREE_ROOT, source, number);
        else
            places[number] = tree_merge(result, places[node->parent], source, number);
    }
    free(places);
    tree_finish(result);
}

static const char *kind_of(const struct report *report)
{
    switch (report->view) {
    case VIEW_FLAT:
        return "flat";
    case VIEW_GRAPH:
        return "graph";
    case VIEW_CLASSES:
        return "classes";
    default:
        return "tree";
    }
}

static uint32_t centre_of(const struct report *report)
{
    for (size_t i = 0; report->query->focus && i < report->graph.nodes.count; i++)
        if (report->graph.nodes.items[i].in_focus)
            return report->graph.nodes.items[i].function;
    return 0;
}

static void write_choice(FILE *out, const struct report *report, bool hot_spots)
{
    const struct query *query = report->query;
    bool is_standard = !query->steps.count && !query->focus && !query->no_statics;
    fprintf(out, "{\"kind\":\"%s\",\"unit\":\"%s\",\"statics\":%s,\"subject\":%" PRIu32,
            hot_spots ? "hotspots" : kind_of(report),
            page_unit_name(report->view == VIEW_CLASSES ? UNIT_BYTES : query->unit),
            query->no_statics ? "false" : "true", centre_of(report));
    fputs(",\"given\":", out);
    if (is_standard || report->view == VIEW_FLAT)
        fputs("null", out);
    else
        write_page_tree(out, report);
    fputc('}', out);
}

bool write_page_opening(FILE *out, struct profile *profile, const struct query *query,
                        struct error *error)
{
    /* The page finds plain hot spots itself, which is far smaller than carrying them. */
    struct query asked = *query;
    bool hot_spots =
        asked.steps.count == 1 && asked.steps.items[0].kind == STEP_HOTSPOTS && !asked.no_statics;
    if (hot_spots)
        asked.steps.count = 0;
    struct tree merged;
    merge_threads(&merged, profile);
    struct tree by_thread = profile->tree;
    profile->tree = merged;
    struct report report;
    bool built = report_build(&report, profile, &asked, error);
    if (built)
        write_choice(out, &report, hot_spots);
    report_free(&report);
    profile->tree = by_thread;
    tree_free(&merged);
    return built;
}
