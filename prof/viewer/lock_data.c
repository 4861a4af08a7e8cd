#include "viewer/lock_data.h"

#include "viewer/tree_data.h"

#include <inttypes.h>

static void write_rows(FILE *out, const struct contention *contention)
{
    fputs(",\n\"locks\":[", out);
    for (size_t i = 0; i < contention->rows.count; i++) {
        const struct lock_row *row = &contention->rows.items[i];
        fprintf(out,
                "%s{\"callee\":%" PRIu32 ",\"kind\":\"%s\",\"waited\":%" PRId64 ",\"waiters\":",
                i ? ",\n" : "", row->lock, lock_kind_name(row->kind), lock_waiting(row).amount);
        write_page_tree(out, &(struct report){.tree = &row->stacks[ROLE_WAITER]});
        fputs(",\"holders\":", out);
        write_page_tree(out, &(struct report){.tree = &row->stacks[ROLE_HOLDER]});
        fputc('}', out);
    }
    fputc(']', out);
}

/* The page can fold and group for itself, but has no other way to narrow its locks. */
void write_page_locks(FILE *out, const struct report *report)
{
    if (report->view == VIEW_LOCKS && count_steps(report->query, ~RESHAPING_STEPS)) {
        write_rows(out, &report->contention);
        return;
    }
    struct contention contention;
    contention_build(&contention, report->profile, &report->profile->locks, 0);
    write_rows(out, &contention);
    contention_free(&contention);
}
