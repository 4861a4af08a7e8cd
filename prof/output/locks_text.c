/* A table of the locks, then who waited for the first few and who held them. */
#include "output/text.h"

#include "base/number.h"
#include "base/text.h"
#include "output/style.h"

/* Unless --min-percent is given. */
enum { LISTED_LOCKS = 30, DETAILED_LOCKS = 5, LIGHT_SHARE = 50 };

static void write_name(const struct report *report, const struct output *output, uint32_t lock)
{
    const struct function *function = profile_function(report->profile, lock);
    write_printable(output->stream, output->mangled
                                        ? function->key.name
                                        : profile_demangled_name(report->profile, lock));
    if (!function_is(function, FUNCTION_STATIC) || !*function->key.file)
        return;
    fputs(" (", output->stream);
    write_printable(output->stream, base_name(function->key.file));
    fputc(')', output->stream);
}

static void write_row(const struct report *report, const struct output *output,
                      const struct lock_row *row)
{
    int64_t time = lock_waiting(row).amount;
    fprintf(output->stream, "%9s%9s  %-20s", label_amount(report, time).text,
            label_percent(report, time).text, lock_kind_name(row->kind));
    write_name(report, output, row->lock);
    fputc('\n', output->stream);
}

static void write_stacks(const struct report *report, const struct output *output,
                         const struct lock_row *row, enum lock_role role)
{
    struct report part = *report;
    part.tree = &row->stacks[role];
    if (tree_size(part.tree) == 1)
        return;
    struct weight waiting = lock_waiting(row);
    part.whole =
        report->profile->base && waiting.base ? waiting.base : (int64_t)magnitude(waiting.amount);
    part.light =
        count_steps(report->query, STEP_MIN_PERCENT) ? 0 : magnitude(waiting.amount) / LIGHT_SHARE;
    set_colour(output, COLOUR_STRONG);
    fputs(role == ROLE_WAITER ? "\nWho waited for " : "\nWho meanwhile held ", output->stream);
    write_name(report, output, row->lock);
    set_colour(output, COLOUR_PLAIN);
    fputc('\n', output->stream);
    struct output bare = *output;
    bare.no_heading = true;
    write_tree_text(&part, &bare);
}

void write_locks_text(const struct report *report, const struct output *output)
{
    const struct lock_row *rows = report->contention.rows.items;
    size_t count = report->contention.rows.count;
    bool shows_all = count_steps(report->query, STEP_MIN_PERCENT);
    size_t listed = shows_all || count < LISTED_LOCKS ? count : LISTED_LOCKS;
    size_t detailed = shows_all || count < DETAILED_LOCKS ? count : DETAILED_LOCKS;
    if (!output->no_heading && !count)
        fputs("No thread waited for a mutex, an rwlock or a condition variable.\n", output->stream);
    if (!output->no_heading && count) {
        set_colour(output, COLOUR_STRONG);
        fprintf(output->stream, "%9s%9s  %-20sLock", "Waited", "%", "Kind");
        set_colour(output, COLOUR_PLAIN);
        fputc('\n', output->stream);
    }
    for (size_t i = 0; i < listed; i++)
        write_row(report, output, &rows[i]);
    for (size_t i = 0; i < detailed; i++)
        for (int role = 0; role < ROLE_COUNT; role++)
            write_stacks(report, output, &rows[i], (enum lock_role)role);
    if (detailed < count && !output->no_heading)
        fprintf(output->stream,
                "\nOf %s locks, these come first; --min-percent=0 shows them all.\n",
                label_number(count).text);
}
