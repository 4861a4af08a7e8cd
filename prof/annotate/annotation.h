/* What --annotate shows. */
#ifndef PROF_ANNOTATE_ANNOTATION_H
#define PROF_ANNOTATE_ANNOTATION_H

#include "analysis/listing.h"
#include "output/output.h"

struct annotation {
    struct report report;     /* a flat one, with a graph around the listed functions */
    struct listings listings; /* the heaviest first */
};

/* In the unit that was asked for. */
struct weight annotation_self(const struct annotation *annotation, const struct source_line *line);
struct weight annotation_total(const struct annotation *annotation, const struct source_line *line);

/* The function at the edge's other end, or 0 if the edge is not on this side of the function. */
uint32_t annotation_neighbour(const struct annotation *annotation, const struct graph_edge *edge,
                              uint32_t function, bool callers);

/* Whether lines have totals. Without stacks, only what was inlined would count. */
bool annotation_has_totals(const struct annotation *annotation);

void write_annotation_text(const struct annotation *annotation, const struct output *output);
void write_annotation_json(const struct annotation *annotation, const struct output *output);

#endif
