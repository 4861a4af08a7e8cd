/* Folded stacks: "main;parse;next 1200", a line for each node with a weight of its own. Time is in
 * nanoseconds. */
#include "base/text.h"
#include "export/export.h"
#include "export/stacks.h"
#include "model/walk.h"

#include <inttypes.h>
#include <string.h>

/* The format cannot quote its separator. */
static char *frame_name(struct profile *profile, uint32_t function)
{
    char *name = printable(profile_demangled_name(profile, function));
    for (char *separator = name; (separator = strchr(separator, ';'));)
        *separator = ':';
    return name;
}

static void write_stacks(struct profile *profile, const struct tree *tree, FILE *out)
{
    char **names = allocate(profile->functions.count, sizeof *names);
    LIST(const char *) stack = {0};
    struct walk walk;
    for (walk_start(&walk, tree, WALK_HEAVIEST_FIRST); walk_next(&walk);) {
        if (walk.leaving)
            continue;
        const struct node *node = tree_node(tree, walk.node);
        if (!names[node->function])
            names[node->function] = frame_name(profile, node->function);
        stack.count = walk.depth - 1;
        *LIST_APPEND(&stack) = names[node->function];
        if (!node->self.amount)
            continue;
        for (size_t i = 0; i < stack.count; i++) {
            fputs(stack.items[i], out);
            fputc(i + 1 < stack.count ? ';' : ' ', out);
        }
        fprintf(out, "%" PRId64 "\n", node->self.amount);
    }
    walk_free(&walk);
    free(stack.items);
    for (size_t i = 0; i < profile->functions.count; i++)
        free(names[i]);
    free(names);
}

bool write_folded(const struct report *report, const struct output *output, struct error *error)
{
    struct tree stacks;
    stacks_build(&stacks, report);
    bool fits = stacks_fit(&stacks, false, error);
    if (fits)
        write_stacks(report->profile, &stacks, output->stream);
    tree_free(&stacks);
    return fits;
}
