#include "viewer/tree_data.h"

#include "base/json.h"
#include "base/number.h"
#include "base/text.h"

#include <float.h>
#include <inttypes.h>

void write_page_text(FILE *out, const char *text)
{
    char *shown = printable(text);
    json_write_string(out, shown);
    free(shown);
}

void write_page_integer(FILE *out, int64_t number)
{
    const char *quote = magnitude(number) >> DBL_MANT_DIG ? "\"" : "";
    fprintf(out, "%s%" PRId64 "%s", quote, number, quote);
}

void write_page_calls(FILE *out, bool counted, int64_t calls)
{
    if (counted)
        write_page_integer(out, calls);
    else
        fputs("null", out);
}

const char *page_unit_name(enum tree_unit unit)
{
    static const char *const names[] = {[UNIT_TIME] = "time",
                                        [UNIT_BYTES] = "bytes",
                                        [UNIT_LIVE_BYTES] = "live",
                                        [UNIT_PEAK_BYTES] = "peak",
                                        [UNIT_TEMPORARY_BYTES] = "temporary"};
    return names[unit];
}

void write_page_amounts(FILE *out, struct weight time, struct heap_use heap)
{
    const struct {
        const char *unit;
        int64_t amount;
    } amounts[] = {
        {"time", time.amount},     {"waiting", time.waiting}, {"bytes", heap.bytes},
        {"live", heap.live_bytes}, {"peak", heap.peak_bytes}, {"temporary", heap.temporary_bytes},
    };
    const char *separator = "";
    fputc('{', out);
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        if (!amounts[i].amount)
            continue;
        fprintf(out, "%s\"%s\":%" PRId64, separator, amounts[i].unit, amounts[i].amount);
        separator = ",";
    }
    fputc('}', out);
}

/* `value` is an expression in `node`. */
#define WRITE_COLUMN(out, tree, name, value)                                                       \
    do {                                                                                           \
        int64_t *values = allocate(tree_size(tree), sizeof *values);                               \
        for (uint32_t node = 0; node < tree_size(tree); node++)                                    \
            values[node] = (value);                                                                \
        write_column(out, name, values, tree_size(tree));                                          \
        free(values);                                                                              \
    } while (0)

/* The zeros at its end are left out. */
static void write_column(FILE *out, const char *name, const int64_t *values, size_t count)
{
    while (count && !values[count - 1])
        count--;
    if (!count)
        return;
    fprintf(out, ",\n\"%s\":[", name);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", out);
        write_page_integer(out, values[i]);
    }
    fputc(']', out);
}

static void write_columns(FILE *out, const struct report *report)
{
    const struct tree *tree = report->tree;
    const struct node *nodes = tree->nodes.items;
    fputs("\"calls\":[null", out);
    for (uint32_t node = 1; node < tree_size(tree); node++) {
        fputc(',', out);
        write_page_calls(out, nodes[node].counted, report_calls(report, node));
    }
    fputc(']', out);
    WRITE_COLUMN(out, tree, "parent", nodes[node].parent);
    WRITE_COLUMN(out, tree, "callee", nodes[node].function);
    WRITE_COLUMN(out, tree, "self", nodes[node].self.amount);
    WRITE_COLUMN(out, tree, "total", nodes[node].total.amount);
    WRITE_COLUMN(out, tree, "selfCount", nodes[node].self.count);
    WRITE_COLUMN(out, tree, "totalCount", nodes[node].total.count);
    WRITE_COLUMN(out, tree, "selfKernel", nodes[node].self.kernel);
    WRITE_COLUMN(out, tree, "totalKernel", nodes[node].total.kernel);
    WRITE_COLUMN(out, tree, "selfWaiting", nodes[node].self.waiting);
    WRITE_COLUMN(out, tree, "totalWaiting", nodes[node].total.waiting);
    WRITE_COLUMN(out, tree, "selfBase", nodes[node].self.base);
    WRITE_COLUMN(out, tree, "totalBase", nodes[node].total.base);
    WRITE_COLUMN(out, tree, "selfIdle", nodes[node].self.idle);
    WRITE_COLUMN(out, tree, "totalIdle", nodes[node].total.idle);
    WRITE_COLUMN(out, tree, "incomplete", nodes[node].calls_incomplete);
    WRITE_COLUMN(out, tree, "inlined", nodes[node].inlined);
    if (tree->collapsed) {
        WRITE_COLUMN(out, tree, "moved", nodes[node].moved);
        WRITE_COLUMN(out, tree, "recursions", tree->foldings.items[node].recursions);
        WRITE_COLUMN(out, tree, "mergedStacks", tree->foldings.items[node].merged_stacks);
    }
}

static void write_allocation(FILE *out, const struct allocation *allocation)
{
    const struct heap_use *use = &allocation->use;
    int64_t amounts[] = {
        use->allocations,      use->bytes,      use->live_allocations,      use->live_bytes,
        use->peak_allocations, use->peak_bytes, use->temporary_allocations, use->temporary_bytes};
    fprintf(out, "[%" PRIu32 ",", allocation->node);
    write_page_text(out, *allocation->type ? allocation->type : "<untyped>");
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        fputc(',', out);
        write_page_integer(out, amounts[i]);
    }
    fputc(']', out);
}

void write_page_tree(FILE *out, const struct report *report)
{
    const struct tree *tree = report->tree;
    fprintf(out, "{\"unit\":\"%s\",\"collapsed\":%s,\"inverted\":%s,\"columns\":{",
            page_unit_name(tree->unit), tree->collapsed ? "true" : "false",
            tree->inverted ? "true" : "false");
    write_columns(out, report);
    fprintf(out, "},\n\"stoppedAt\":%" PRIu32 ",\"allocations\":[", report->stopped_at);
    for (size_t i = 0; i < tree->allocations.count; i++) {
        fputs(i ? "," : "", out);
        write_allocation(out, &tree->allocations.items[i]);
    }
    fputs("]}", out);
}
