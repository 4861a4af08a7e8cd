#include "analysis/classes.h"

#include "base/map.h"
#include "base/number.h"

#include <string.h>

static int compare_rows(const void *left_item, const void *right_item)
{
    const struct class_row *left = left_item;
    const struct class_row *right = right_item;
    int order = COMPARE(magnitude(right->amount), magnitude(left->amount));
    if (!order)
        order = COMPARE(right->use.bytes, left->use.bytes);
    return order ? order : strcmp(left->name, right->name);
}

void classes_build(struct classes *classes, const struct tree *tree, uint64_t amount)
{
    *classes = (struct classes){0};
    struct map rows = {0};
    for (size_t i = 0; i < tree->allocations.count; i++) {
        const struct allocation *allocation = &tree->allocations.items[i];
        uint32_t *item = map_at(&rows, (uintptr_t)allocation->type, 0);
        if (!*item) {
            LIST_APPEND(&classes->rows)->name = *allocation->type ? allocation->type : "<untyped>";
            *item = (uint32_t)classes->rows.count;
        }
        struct class_row *row = &classes->rows.items[*item - 1];
        heap_use_add(&row->use, allocation->use);
        heap_use_add(&classes->total, allocation->use);
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the map has no other rows. */
        row->amount = heap_weight(row->use, tree->unit).amount;
    }
    map_free(&rows);
    size_t kept = 0;
    for (size_t i = 0; i < classes->rows.count; i++) {
        struct class_row row = classes->rows.items[i];
        bool weighs = tree->unit == UNIT_BYTES
                          ? !heap_use_is_empty(row.use)
                          : row.amount || heap_weight(row.use, tree->unit).count;
        if (magnitude(row.amount) >= amount && weighs)
            classes->rows.items[kept++] = row;
    }
    classes->rows.count = kept;
    LIST_SORT(&classes->rows, compare_rows);
}

void classes_free(struct classes *classes)
{
    free(classes->rows.items);
    *classes = (struct classes){0};
}
