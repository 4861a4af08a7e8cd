/* The text form of each view. */
#ifndef PROF_OUTPUT_TEXT_H
#define PROF_OUTPUT_TEXT_H

#include "output/output.h"

void write_flat_text(const struct report *report, const struct output *output);
void write_tree_text(const struct report *report, const struct output *output);
void write_locks_text(const struct report *report, const struct output *output);
void write_graph_text(const struct report *report, const struct output *output);
void write_classes_text(const struct report *report, const struct output *output);

#endif
