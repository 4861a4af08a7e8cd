#include "output/text.h"

#include "base/number.h"
#include "model/walk.h"
#include "output/table.h"

/* Deeper nodes start again from the left, behind their depth, so that lines stay short. */
enum { LEVEL_WIDTH = 3, LEAST_LEVELS_PER_LAP = 8, NAME_ROOM = 40 };

struct drawing {
    struct table table;
    const struct tree *tree;
    struct walk walk;
    uint32_t levels_per_lap;
    bool *continues; /* by depth: more lines follow at that depth, under the same parent */
};

/* The children of one node that have no lines of their own. */
struct rest {
    size_t count;
    bool was_cut;
    struct weight total;
};

static bool is_light(const struct drawing *drawing, uint32_t node)
{
    const struct node *shown = tree_node(drawing->tree, node);
    const struct report *report = drawing->table.report;
    if (report->has_exact_levels && tree_node(drawing->tree, shown->parent)->parent == TREE_ROOT)
        return false;
    return magnitude(shown->total.amount) < report->light && !shown->moved;
}

static struct rest rest_of(const struct drawing *drawing, uint32_t parent)
{
    struct rest rest = {0};
    const struct walk *walk = &drawing->walk;
    if (drawing->tree->cut) {
        rest.total = drawing->tree->hidden.items[parent];
        rest.was_cut = rest.total.amount != 0;
    }
    for (uint32_t child = walk->first_child[parent]; child; child = walk->next_sibling[child]) {
        if (!is_light(drawing, child))
            continue;
        rest.count++;
        weight_add(&rest.total, tree_node(drawing->tree, child)->total);
    }
    return rest;
}

static uint32_t next_shown(const struct drawing *drawing, uint32_t node)
{
    while (node && is_light(drawing, node))
        node = drawing->walk.next_sibling[node];
    return node;
}

/* Where no child has a line, a note behind the parent's name does instead. */
static bool has_rest_line(const struct drawing *drawing, uint32_t parent, const struct rest *rest)
{
    return (rest->count || rest->was_cut) &&
           (parent == TREE_ROOT || next_shown(drawing, drawing->walk.first_child[parent]));
}

static int write_branches(const struct drawing *drawing, uint32_t depth)
{
    static const char *const pieces[2][4] = {{"   ", "|  ", "`- ", "|- "},
                                             {"   ", "│  ", "└─ ", "├─ "}};
    const struct output *output = drawing->table.output;
    uint32_t first = 2;
    int width = 0;
    set_colour(output, COLOUR_FAINT);
    if (depth > drawing->levels_per_lap + 1) {
        first += (depth - 2) / drawing->levels_per_lap * drawing->levels_per_lap;
        width = fprintf(output->stream, "[+%u] ", first - 2);
    }
    for (uint32_t level = first; level <= depth; level++, width += LEVEL_WIDTH)
        fputs(pieces[output->unicode][2 * (level == depth) + drawing->continues[level]],
              output->stream);
    set_colour(output, COLOUR_PLAIN);
    return width;
}

static struct figures figures_of(const struct drawing *drawing, uint32_t number)
{
    const struct report *report = drawing->table.report;
    const struct node *node = tree_node(drawing->tree, number);
    struct figures figures = {
        node->total, node->self, !node->moved, !node->moved,
        label_calls(report, node->counted, report_calls(report, number), node->calls_incomplete)};
    if (node->moved && node->counted)
        snprintf(figures.calls.text, sizeof figures.calls.text, "(%.32s)",
                 label_count(report, node->calls).text);
    return figures;
}

static void write_notes(const struct drawing *drawing, uint32_t node)
{
    const struct output *output = drawing->table.output;
    FILE *out = output->stream;
    struct folding folding = {0};
    if (drawing->tree->collapsed)
        folding = drawing->tree->foldings.items[node];
    struct rest rest = rest_of(drawing, node);
    fputs(note_on_weight(drawing->table.report, tree_node(drawing->tree, node)->total), out);
    set_colour(output, COLOUR_FAINT);
    if (tree_node(drawing->tree, node)->moved)
        fputs("  [moved]", out);
    else if (folding.recursions)
        fprintf(out, "  [%s recursion%s]", label_number(folding.recursions).text,
                folding.recursions == 1 ? "" : "s");
    else if (folding.merged_stacks > 1)
        fprintf(out, "  [%s merged stacks]", label_number(folding.merged_stacks).text);
    if ((rest.count || rest.was_cut) && !has_rest_line(drawing, node, &rest))
        fputs(" ...", out);
    set_colour(output, COLOUR_PLAIN);
}

static void write_node(struct drawing *drawing, uint32_t node, uint32_t depth)
{
    const struct table *table = &drawing->table;
    uint32_t parent = tree_node(drawing->tree, node)->parent;
    drawing->continues[depth] = next_shown(drawing, drawing->walk.next_sibling[node]) != 0;
    if (!drawing->continues[depth]) {
        struct rest rest = rest_of(drawing, parent);
        drawing->continues[depth] = has_rest_line(drawing, parent, &rest);
    }
    struct figures figures = figures_of(drawing, node);
    int column = table_write_figures(table, &figures);
    column += write_branches(drawing, depth);
    write_function_name(table->report, table->output, tree_node(drawing->tree, node)->function,
                        column);
    write_notes(drawing, node);
    fputc('\n', table->output->stream);
}

static void write_rest(struct drawing *drawing, uint32_t parent, uint32_t depth)
{
    struct rest rest = rest_of(drawing, parent);
    if (!has_rest_line(drawing, parent, &rest))
        return;
    const struct output *output = drawing->table.output;
    table_write_figures(&drawing->table, &(struct figures){.total = rest.total, .has_total = true});
    drawing->continues[depth] = false;
    write_branches(drawing, depth);
    set_colour(output, COLOUR_FAINT);
    if (rest.was_cut)
        fputs("(others)", output->stream);
    else
        fprintf(output->stream, "(%s more)", label_number(rest.count).text);
    set_colour(output, COLOUR_PLAIN);
    fputc('\n', output->stream);
}

/* Gives whether any node is left without a line. */
static bool write_nodes(struct drawing *drawing)
{
    struct walk *walk = &drawing->walk;
    bool any_light = false;
    while (walk_next(walk)) {
        if (is_light(drawing, walk->node))
            any_light = walk->leaving = true;
        else if (walk->leaving)
            write_rest(drawing, walk->node, walk->depth + 1);
        else
            write_node(drawing, walk->node, walk->depth);
    }
    write_rest(drawing, TREE_ROOT, 1);
    return any_light;
}

void write_tree_text(const struct report *report, const struct output *output)
{
    struct drawing drawing = {.tree = report->tree};
    drawing.continues = allocate((size_t)tree_size(report->tree) + 1, sizeof(bool));
    table_start(&drawing.table, report, output);
    for (uint32_t node = 1; node < tree_size(report->tree); node++) {
        if (is_light(&drawing, node))
            continue;
        struct figures figures = figures_of(&drawing, node);
        table_fit(&drawing.table, &figures);
    }
    table_write_heading(&drawing.table);
    int levels = (line_width(output) - table_width(&drawing.table) - NAME_ROOM) / LEVEL_WIDTH;
    drawing.levels_per_lap =
        levels < LEAST_LEVELS_PER_LAP ? LEAST_LEVELS_PER_LAP : (uint32_t)levels;
    walk_start(&drawing.walk, report->tree, WALK_HEAVIEST_FIRST);
    bool any_light = write_nodes(&drawing);
    if (report->brief && !output->no_heading)
        fputs("\nOnly the nearest callers are shown; --depth=N shows more, --min-percent=0 all.\n",
              output->stream);
    else if (any_light && !output->no_heading)
        fputs("\nLight nodes are summed up; --min-percent=0 shows them all.\n", output->stream);
    walk_free(&drawing.walk);
    free(drawing.continues);
}
