/* The figures of each line of each function, from profile.lines. */
#ifndef PROF_ANALYSIS_LINE_FIGURES_H
#define PROF_ANALYSIS_LINE_FIGURES_H

#include "model/profile.h"

struct line_figures {
    struct source_line sum; /* its key has no callee */
    /* The entries that make it up. Those that have a callee are its calls. */
    const struct source_line *const *entries;
    size_t entry_count;
};

/* All lines that took time, allocated or made calls: by function, then by file, then by number. It
 * points into the profile, to whose lines nothing may be added meanwhile. */
struct line_index {
    LIST(struct line_figures) lines;
    size_t *starts; /* a function's lines are from starts[function] up to starts[function + 1] */
    const struct source_line **entries;
};

/* The profile must have been read with selection.samples. */
void line_index_build(struct line_index *index, const struct profile *profile);
void line_index_free(struct line_index *index);

/* The plugin and the line tables may spell one path differently, so only its last part counts. */
int compare_source_files(const char *left, const char *right);

#endif
