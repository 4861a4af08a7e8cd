/* Callgrind's format, for callgrind_annotate and KCachegrind: each function with its own cost, and
 * its calls with theirs. */
#include "base/text.h"
#include "export/export.h"
#include "export/stacks.h"

#include <inttypes.h>

struct writer {
    struct profile *profile;
    FILE *out;
    struct map numbers; /* kind of name, the name's address -> its number in the file */
    uint32_t count;
};

/* `key` is such as "fn" or "cfn". A name is spelled out only with its first use, which also keeps
 * one that starts with a parenthesis from being taken for a number. */
static void write_name(struct writer *writer, const char *key, char kind, const char *name)
{
    uint32_t *number = map_at(&writer->numbers, (uint64_t)kind, (uintptr_t)name);
    bool known = *number;
    if (!known)
        *number = ++writer->count;
    fprintf(writer->out, "%s=(%" PRIu32 ")%s", key, *number, known ? "" : " ");
    if (!known)
        write_printable(writer->out, *name ? name : "???");
    fputc('\n', writer->out);
}

static const struct function *write_position(struct writer *writer, uint32_t number, bool called)
{
    const struct function *function = profile_function(writer->profile, number);
    write_name(writer, called ? "cob" : "ob", 'o',
               profile_module(writer->profile, function->module)->path);
    write_name(writer, called ? "cfi" : "fl", 'f', function->key.file);
    write_name(writer, called ? "cfn" : "fn", 'n', profile_demangled_name(writer->profile, number));
    return function;
}

static int compare_callers(const void *left_item, const void *right_item)
{
    const struct graph_edge *left = left_item;
    const struct graph_edge *right = right_item;
    return left->caller != right->caller ? COMPARE(left->caller, right->caller)
                                         : COMPARE(left->callee, right->callee);
}

/* Readers take the cost of no calls for the caller's own. So an edge that only stacks have shown
 * gets one call, from those of <indirect>. */
static void count_uncounted_edges(struct graph *graph, uint32_t indirect)
{
    int64_t *borrowed = allocate(graph->nodes.count, sizeof *borrowed);
    for (size_t i = 0; i < graph->edges.count; i++) {
        struct graph_edge *edge = &graph->edges.items[i];
        if (edge->calls <= 0) {
            edge->calls = 1;
            borrowed[edge->callee]++;
        }
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        struct graph_edge *edge = &graph->edges.items[i];
        if (graph->nodes.items[edge->caller].function == indirect)
            edge->calls =
                edge->calls > borrowed[edge->callee] ? edge->calls - borrowed[edge->callee] : 0;
    }
    free(borrowed);
}

static void write_functions(struct writer *writer, struct graph *graph)
{
    LIST_SORT(&graph->edges, compare_callers);
    size_t next_edge = 0;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const struct graph_node *node = &graph->nodes.items[i];
        fputc('\n', writer->out);
        uint32_t line = write_position(writer, node->function, false)->line;
        fprintf(writer->out, "%" PRIu32 " %" PRId64 "\n", line, node->self.amount);
        while (next_edge < graph->edges.count && graph->edges.items[next_edge].caller == i) {
            const struct graph_edge *edge = &graph->edges.items[next_edge++];
            if (!edge->calls)
                continue;
            const struct function *callee =
                write_position(writer, graph->nodes.items[edge->callee].function, true);
            fprintf(writer->out, "calls=%" PRId64 " %" PRIu32 "\n%" PRIu32 " %" PRId64 "\n",
                    edge->calls, callee->line, line, edge->total.amount);
        }
    }
}

bool write_callgrind(const struct report *report, const struct output *output, struct error *error)
{
    static const char *const events[] = {[UNIT_TIME] = "Nanoseconds",
                                         [UNIT_BYTES] = "Bytes",
                                         [UNIT_LIVE_BYTES] = "LiveBytes",
                                         [UNIT_PEAK_BYTES] = "PeakBytes",
                                         [UNIT_TEMPORARY_BYTES] = "TemporaryBytes"};
    if (report->view != VIEW_FLAT && report->tree->inverted)
        return FAIL(error, "--format=callgrind cannot hold backtraces; its readers find them");

    struct tree stacks;
    stacks_build(&stacks, report);
    struct writer writer = {.profile = report->profile, .out = output->stream};
    fputs("# callgrind format\nversion: 1\ncreator: profpass " PROFPASS_VERSION "\ncmd: ",
          writer.out);
    write_printable(writer.out, report->profile->processes.items[0].program);
    fprintf(writer.out, "\npositions: line\nevents: %s\nsummary: %" PRId64 "\n",
            events[stacks.unit], tree_node(&stacks, TREE_ROOT)->total.amount);

    struct graph graph = {0};
    struct callers callers = {0};
    bool exact = report->view != VIEW_FLAT && report_find_callers(report, 0, &callers);
    graph_build(&graph, &stacks, exact ? &callers : NULL, NULL, 0);
    callers_free(&callers);
    count_uncounted_edges(&graph, profile_find_indirect_caller(report->profile));
    write_functions(&writer, &graph);
    graph_free(&graph);
    map_free(&writer.numbers);
    tree_free(&stacks);
    return true;
}
