#include "viewer/opening.h"

#include "viewer/tree_data.h"

#include <inttypes.h>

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

void write_page_opening(FILE *out, const struct report *report)
{
    const struct query *query = report->query;
    /* The page finds plain hot spots itself, which is far smaller than carrying them. */
    bool hot_spots = query->steps.count == 1 && query->steps.items[0].kind == STEP_HOTSPOTS &&
                     !query->no_statics;
    bool is_standard = (hot_spots || !query->steps.count) && !query->focus && !query->no_statics;
    fprintf(out, "{\"kind\":\"%s\",\"unit\":\"%s\",\"statics\":%s,\"subject\":%" PRIu32,
            hot_spots ? "hotspots" : kind_of(report),
            page_unit_name(report->view == VIEW_CLASSES ? UNIT_BYTES : query->unit),
            query->no_statics ? "false" : "true", centre_of(report));
    fprintf(out, ",\"byThread\":%s", query->by_thread ? "true" : "false");
    fputs(",\"given\":", out);
    if (is_standard || report->view == VIEW_FLAT)
        fputs("null", out);
    else
        write_page_tree(out, report);
    fputc('}', out);
}
