#include "analysis/line_figures.h"

#include "base/text.h"

#include <string.h>

int compare_source_files(const char *left, const char *right)
{
    return left == right ? 0 : strcmp(base_name(left), base_name(right));
}

static int compare_places(const struct line_key *left, const struct line_key *right)
{
    if (left->function != right->function)
        return COMPARE(left->function, right->function);
    int order = compare_source_files(left->file, right->file);
    return order ? order : COMPARE(left->number, right->number);
}

static int compare_entries(const void *left_item, const void *right_item)
{
    const struct source_line *left = *(const struct source_line *const *)left_item;
    const struct source_line *right = *(const struct source_line *const *)right_item;
    int order = compare_places(&left->key, &right->key);
    return order ? order : COMPARE(left->key.callee, right->key.callee);
}

static bool is_empty(const struct source_line *line)
{
    return !line->self.amount && !line->total.amount && !line->calls && !line->calls_incomplete &&
           heap_use_is_empty(line->self_heap) && heap_use_is_empty(line->total_heap);
}

static void add_entry(struct line_index *index, const struct source_line *const *entry)
{
    struct line_figures *last =
        index->lines.count ? &index->lines.items[index->lines.count - 1] : NULL;
    if (!last || compare_places(&last->sum.key, &(*entry)->key) != 0) {
        last = LIST_APPEND(&index->lines);
        *last = (struct line_figures){.sum.key = (*entry)->key, .entries = entry};
        last->sum.key.callee = 0;
    }
    line_add(&last->sum, *entry);
    last->entry_count++;
}

void line_index_build(struct line_index *index, const struct profile *profile)
{
    *index = (struct line_index){
        .starts = allocate(profile->functions.count + 1, sizeof(size_t)),
        .entries = allocate(profile->lines.count, sizeof(const struct source_line *)),
    };
    size_t count = 0;
    for (size_t i = 0; i < profile->lines.count; i++)
        if (!is_empty(&profile->lines.items[i]))
            index->entries[count++] = &profile->lines.items[i];
    qsort((void *)index->entries, count, sizeof(const struct source_line *), compare_entries);
    for (size_t i = 0; i < count; i++)
        add_entry(index, &index->entries[i]);
    for (size_t i = 0; i < index->lines.count; i++)
        index->starts[index->lines.items[i].sum.key.function + 1]++;
    for (size_t function = 1; function <= profile->functions.count; function++)
        index->starts[function] += index->starts[function - 1];
}

void line_index_free(struct line_index *index)
{
    free(index->lines.items);
    free(index->starts);
    free((void *)index->entries);
}
