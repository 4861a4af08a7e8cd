/* A flame graph as plain SVG: no script, and a tooltip on each frame. */
#include "analysis/names.h"
#include "base/number.h"
#include "base/text.h"
#include "export/export.h"
#include "export/stacks.h"
#include "model/walk.h"
#include "output/heap.h"
#include "output/style.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 1200, MARGIN = 10, HEADING = 34, ROW = 17, PADDING = 3, DEPTH_LIMIT = 2000 };

/* In pixels. */
static const double CHARACTER_WIDTH = 6.7;
static const double NARROWEST = 0.1;

struct frame {
    uint32_t node;
    uint32_t depth;
    double left;
    double width;
};

struct flame {
    const struct report *report;
    const struct tree *tree;
    const struct tree *shape; /* the same nodes, with the magnitude of each one's own weight */
    FILE *out;
    LIST(struct frame) frames;
    uint32_t depth;
    bool cut; /* at DEPTH_LIMIT */
};

static void lay_out(struct flame *flame)
{
    const struct tree *tree = flame->shape;
    int64_t total = tree_node(tree, TREE_ROOT)->total.amount;
    double scale = total > 0 ? (WIDTH - 2 * MARGIN) / (double)total : 0;
    double next_left[DEPTH_LIMIT + 2] = {[1] = MARGIN};
    struct walk walk;
    for (walk_start(&walk, tree, WALK_HEAVIEST_FIRST); walk_next(&walk);) {
        double width = (double)tree_node(tree, walk.node)->total.amount * scale;
        flame->cut |= walk.depth > DEPTH_LIMIT && width >= NARROWEST;
        walk.leaving |= width < NARROWEST || walk.depth > DEPTH_LIMIT;
        if (walk.leaving)
            continue;
        double left = next_left[walk.depth + 1] = next_left[walk.depth];
        next_left[walk.depth] += width;
        *LIST_APPEND(&flame->frames) = (struct frame){walk.node, walk.depth, left, width};
        if (walk.depth > flame->depth)
            flame->depth = walk.depth;
    }
    walk_free(&walk);
}

/* Writes at most `room` characters. */
static void write_escaped(FILE *out, const char *text, size_t room)
{
    char *safe = printable(text);
    size_t written = 0;
    for (const char *next = safe; *next; written++) {
        size_t size = character_size(next);
        if (written + 1 == room && next[size]) {
            fputs("&#8230;", out);
            break;
        }
        /* U+FFFE and U+FFFF are UTF-8, but not XML. */
        if (strncmp(next, "\xef\xbf\xbe", 3) == 0 || strncmp(next, "\xef\xbf\xbf", 3) == 0)
            fputs("&#65533;", out);
        else if (strchr("<>&\"'", *next))
            fprintf(out, "&#%d;", *next);
        else
            fwrite(next, 1, size, out);
        next += size;
    }
    free(safe);
}

/* Warm for counted functions and grey for the rest, and the same for a name in every graph. */
static void write_fill(FILE *out, const struct function *function)
{
    unsigned hash = 0;
    for (const char *next = function->key.name; *next; next++)
        hash = hash * 31 + (unsigned char)*next;
    hash = hash * 2654435761U >> 16;
    if (function_is(function, FUNCTION_COUNTED))
        fprintf(out, "#%02x%02x%02x", 235 + hash % 20, 130 + hash / 20 % 90, 70 + hash / 1800 % 30);
    else
        fprintf(out, "#%02x%02x%02x", 180 + hash % 20, 190 + hash % 20, 205 + hash % 20);
}

/* Red for more and blue for less, paler where changes below the node cancel. */
static void write_change_fill(const struct flame *flame, uint32_t node)
{
    int64_t change = tree_node(flame->tree, node)->total.amount;
    double share = fabs((double)change / (double)tree_node(flame->shape, node)->total.amount);
    unsigned pale = 235 - (unsigned)(95 * fmin(share, 1));
    fprintf(flame->out, "#%02x%02x%02x", change > 0 ? 245 : pale, pale, change < 0 ? 245 : pale);
}

static void write_tooltip(const struct flame *flame, const struct node *node, const char *name)
{
    const struct report *report = flame->report;
    fputs("<title>", flame->out);
    write_escaped(flame->out, name, SIZE_MAX);
    fprintf(flame->out, " (%s, ", label_amount(report, node->total.amount).text);
    write_escaped(flame->out, label_percent(report, node->total.amount).text, SIZE_MAX);
    if (node->counted)
        fprintf(flame->out, ", calls: %s", label_count(report, node->calls).text);
    fputs(")</title>", flame->out);
}

static void write_frame(const struct flame *flame, const struct frame *frame)
{
    FILE *out = flame->out;
    struct profile *profile = flame->report->profile;
    const struct node *node = tree_node(flame->tree, frame->node);
    const char *name = profile_demangled_name(profile, node->function);
    /* Backtraces hang from their function; calls rise from theirs. */
    uint32_t row = flame->tree->inverted ? frame->depth - 1 : flame->depth - frame->depth;
    uint32_t top = HEADING + row * ROW;

    fputs("<g>", out);
    write_tooltip(flame, node, name);
    fprintf(out, "<rect x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\" rx=\"2\" fill=\"",
            frame->left, top, frame->width, ROW - 1);
    if (profile->base)
        write_change_fill(flame, frame->node);
    else
        write_fill(out, profile_function(profile, node->function));
    fputs("\"/>", out);
    double room = (frame->width - 2 * PADDING) / CHARACTER_WIDTH;
    if (room >= 3) {
        const char *brief = function_name_within(profile, node->function, (size_t)room);
        fprintf(out, "<text x=\"%.2f\" y=\"%u\">", frame->left + PADDING, top + ROW - 5);
        write_escaped(out, brief, (size_t)room);
        fputs("</text>", out);
    }
    fputs("</g>\n", out);
}

static void write_heading(const struct flame *flame)
{
    FILE *out = flame->out;
    uint32_t height = HEADING + flame->depth * ROW + MARGIN;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%u\" "
            "viewBox=\"0 0 %d %u\" font-family=\"monospace\" font-size=\"11\">\n"
            "<style>g:hover rect{stroke:#000}</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
            "<text x=\"%d\" y=\"22\" font-size=\"14\">",
            WIDTH, height, WIDTH, height, MARGIN);
    write_escaped(out, flame->report->profile->processes.items[0].program, 80);
    fprintf(out, ": %s",
            label_amount(flame->report, tree_node(flame->tree, TREE_ROOT)->total.amount).text);
    if (flame->tree->unit != UNIT_TIME)
        fprintf(out, " %s%s", heap_unit_words(flame->tree->unit),
                profile_heap(flame->report->profile).sample_interval ? ", by estimate" : "");
    if (flame->report->profile->base)
        fputs(" (widths are changes: red is more, blue is less)", out);
    if (flame->cut)
        fprintf(out, " (cut at %d levels; try --collapse)", DEPTH_LIMIT);
    fputs("</text>\n", out);
}

static void build_shape(struct tree *shape, const struct report *report)
{
    stacks_build(shape, report);
    for (uint32_t node = 1; node < tree_size(shape); node++) {
        int64_t *own = &tree_node(shape, node)->self.amount;
        *own = (int64_t)magnitude(*own);
    }
    tree_finish(shape);
}

bool write_flame_graph(const struct report *report, const struct output *output,
                       struct error *error)
{
    (void)error;
    struct tree stacks;
    struct tree shape = {0};
    stacks_build(&stacks, report);
    struct flame flame = {report, &stacks, &stacks, .out = output->stream};
    if (report->profile->base) {
        build_shape(&shape, report);
        flame.shape = &shape;
    }
    lay_out(&flame);
    write_heading(&flame);
    for (size_t i = 0; i < flame.frames.count; i++)
        write_frame(&flame, &flame.frames.items[i]);
    fputs("</svg>\n", flame.out);
    free(flame.frames.items);
    tree_free(&shape);
    tree_free(&stacks);
    return true;
}
