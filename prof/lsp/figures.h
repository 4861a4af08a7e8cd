/* A profile in the terms of the source's text: by definition, and by line of a file. */
#ifndef PROF_LSP_FIGURES_H
#define PROF_LSP_FIGURES_H

#include "analysis/report.h"

struct cost {
    struct weight self, total;
    int64_t bytes; /* allocated, with callees */
    int64_t calls;
    bool counted, incomplete;
};

/* The functions that one piece of text gave: a template's instantiations, or the copies of an
 * inline function in several libraries. */
struct definition {
    uint32_t function; /* the one that took most time, which stands for the others */
    uint32_t ran;      /* how many of them did */
    const char *path;  /* without links; NULL if the source is not there */
    const char *word;  /* the name as the text has it, without scopes */
    uint32_t line, last_line;
    bool lacks_time; /* its binary could not be read */
    struct cost cost;
    LIST(const struct graph_edge *) callers, callees; /* the heaviest first */
};

struct placed_line {
    const char *path;
    const struct source_line *line;
};

/* Paths are in the profile's pool, and so can be compared by address. */
struct figures {
    struct profile profile;
    struct query query;
    struct report report;                /* with the graph of the definitions */
    uint32_t *numbers;                   /* by function: its definition's; 0 for a mark */
    LIST(struct definition) definitions; /* by path and line; item 0 is unused */
    LIST(struct placed_line) lines;      /* likewise, from item 0 */
    int64_t *build_times;                /* by module */
};

/* Fill figures->profile first, with selection.samples. A source that is not at its path is sought
 * below the directories; `preferred`, if not NULL, comes before even that path. */
void figures_build(struct figures *figures, const char *preferred, const string_list *directories);
void figures_free(struct figures *figures);

struct slice {
    size_t first, end;
};

/* Those from line `first` to line `last` of a file. */
struct slice definitions_within(const struct figures *figures, const char *path, uint32_t first,
                                uint32_t last);
struct slice lines_within(const struct figures *figures, const char *path, uint32_t first,
                          uint32_t last);

static inline const struct definition *definition_of(const struct figures *figures,
                                                     uint32_t function)
{
    return &figures->definitions.items[figures->numbers[function]];
}

const struct definition *edge_end(const struct figures *figures, const struct graph_edge *edge,
                                  bool caller);

struct cost cost_of_edge(const struct graph_edge *edge);
struct cost cost_of_lines(const struct figures *figures, struct slice lines);

/* The latest time at which the function's source can have been compiled, since the epoch. */
int64_t build_time_of(const struct figures *figures, uint32_t function);

#endif
