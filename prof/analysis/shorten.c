/* Each name starts as its function and class. Then, round by round, those that look alike reveal
 * the first thing in which they differ: a scope, an argument, a parameter or their file. */
#include "analysis/shorten.h"

#include "base/cxx_name.h"
#include "base/text.h"

#include <string.h>

/* In characters. Names that look alike beyond LONG_NAME are numbered instead. */
enum { SHORT_SCOPES = 28, SHORT_BRACKETS = 18, LONG_NAME = 64 };
enum { ROUND_LIMIT = 8 };

/* An item is what stands between brackets and commas, as "std::pair" or "Item const&". */
struct hint {
    struct span item;
    bool with_scopes;
};

/* What is shown of one pair of brackets. */
struct revealed {
    bool shown;
    LIST(struct hint) hints;
};

struct draft {
    struct shortening *name;
    name_parts parts;
    size_t first_part;
    struct revealed (*revealed)[BRACKET_COUNT]; /* by part */
    bool shows_file;
    size_t ordinal; /* or 0 */
};

/* Drafts that look alike. */
struct crowd {
    struct draft *drafts;
    size_t count;
};

static struct span without_scopes(struct span item)
{
    const char *end = item.start + item.size;
    const char *start = item.start;
    for (const char *scope; (scope = memmem(start, (size_t)(end - start), "::", 2));)
        start = scope + 2;
    start += *start == '{';
    return (struct span){start, (int)(end - start)};
}

static void write_brackets(FILE *out, struct span all, const struct revealed *revealed)
{
    if (!revealed->shown)
        return;
    const char *closer = memrchr(all.start, *all.start == '<' ? '>' : ')', (size_t)all.size);
    if (all.size <= SHORT_BRACKETS || !closer) {
        fprintf(out, "%.*s", all.size, all.start);
        return;
    }
    fprintf(out, "%c..", *all.start);
    for (size_t i = 0; i < revealed->hints.count; i++) {
        struct hint hint = revealed->hints.items[i];
        struct span text = hint.with_scopes ? hint.item : without_scopes(hint.item);
        fprintf(out, "%.*s..", text.size, text.start);
    }
    fprintf(out, "%.*s", (int)(all.start + all.size - closer), closer);
}

static void render(struct draft *draft)
{
    struct text_builder text;
    FILE *out = text_start(&text);
    if (draft->shows_file)
        fprintf(out, "%s:", base_name(draft->name->file));
    for (size_t i = draft->first_part; i < draft->parts.count; i++) {
        const struct name_part *part = &draft->parts.items[i];
        fprintf(out, "%s%.*s", i > draft->first_part ? "::" : "", part->word.size,
                part->word.start);
        for (int bracket = 0; bracket < BRACKET_COUNT; bracket++)
            write_brackets(out, part->brackets[bracket], &draft->revealed[i][bracket]);
    }
    if (draft->ordinal)
        fprintf(out, "#%zu", draft->ordinal);
    free(draft->name->result);
    draft->name->result = text_finish(&text);
}

static struct draft start_draft(struct shortening *name)
{
    struct draft draft = {name, split_name(name->is_scoped ? name->name : ""), .first_part = 0};
    if (!name->is_scoped)
        draft.parts.items[0].word = (struct span){name->name, (int)strlen(name->name)};
    draft.revealed = allocate(draft.parts.count, sizeof *draft.revealed);
    render(&draft);
    if (strlen(name->result) > SHORT_SCOPES && draft.parts.count > 2) {
        draft.first_part = draft.parts.count - 2;
        render(&draft);
    }
    return draft;
}

static void free_draft(struct draft *draft)
{
    for (size_t i = 0; i < draft->parts.count; i++)
        for (int bracket = 0; bracket < BRACKET_COUNT; bracket++)
            free(draft->revealed[i][bracket].hints.items);
    free((void *)draft->revealed);
    free(draft->parts.items);
}

static bool have_same_words(const name_parts *left, const name_parts *right)
{
    for (size_t i = 0; left->count == right->count && i < left->count; i++)
        if (!spans_equal(left->items[i].word, right->items[i].word))
            return false;
    return left->count == right->count;
}

static bool reveal_scopes(struct crowd crowd)
{
    bool differ = false;
    for (size_t i = 1; i < crowd.count; i++)
        differ |= !have_same_words(&crowd.drafts[0].parts, &crowd.drafts[i].parts);
    for (size_t i = 0; differ && i < crowd.count; i++)
        crowd.drafts[i].first_part -= crowd.drafts[i].first_part > 0;
    return differ;
}

/* The item behind another, which may be empty. There is none behind the last bracket. */
static struct span next_item(struct span all, struct span item)
{
    const char *limit = all.start + all.size;
    const char *start = item.start ? item.start + item.size : all.start;
    while (start < limit && strchr("<>(), :", *start))
        start++;
    const char *end = start;
    while (end < limit && !strchr("<>(),", *end))
        end++;
    return (struct span){start, end < limit ? (int)(end - start) : 0};
}

/* An item that is a hint already differs in its scopes. */
static void add_hint(struct revealed *revealed, struct span item)
{
    size_t count = revealed->hints.count;
    if (count && revealed->hints.items[count - 1].item.start == item.start)
        revealed->hints.items[count - 1].with_scopes = true;
    else if (item.size)
        LIST_APPEND(&revealed->hints)->item = item;
}

static void hint_at_first_difference(struct crowd crowd, size_t part, enum bracket bracket)
{
    struct span *items = allocate(crowd.count, sizeof *items);
    bool differ = false;
    do {
        for (size_t i = 0; i < crowd.count; i++) {
            items[i] = next_item(crowd.drafts[i].parts.items[part].brackets[bracket], items[i]);
            differ |= !spans_equal(items[i], items[0]);
        }
    } while (!differ && items[0].size);
    for (size_t i = 0; i < crowd.count; i++)
        add_hint(&crowd.drafts[i].revealed[part][bracket], items[i]);
    free(items);
}

static bool reveal_brackets(struct crowd crowd, size_t part, enum bracket bracket)
{
    bool differ = false;
    for (size_t i = 1; i < crowd.count; i++)
        differ |= !spans_equal(crowd.drafts[0].parts.items[part].brackets[bracket],
                               crowd.drafts[i].parts.items[part].brackets[bracket]);
    if (!differ)
        return false;
    hint_at_first_difference(crowd, part, bracket);
    for (struct draft *draft = crowd.drafts; draft < crowd.drafts + crowd.count; draft++) {
        draft->revealed[part][bracket].shown = true;
        if (part < draft->first_part)
            draft->first_part = part;
    }
    return true;
}

static void reveal_difference(struct crowd crowd)
{
    if (reveal_scopes(crowd) || strlen(crowd.drafts[0].name->result) > LONG_NAME)
        return;
    for (int bracket = 0; bracket < BRACKET_COUNT; bracket++)
        for (size_t part = crowd.drafts[0].parts.count; part--;)
            if (reveal_brackets(crowd, part, bracket))
                return;
    for (size_t i = 0; i < crowd.count; i++)
        crowd.drafts[i].shows_file = *crowd.drafts[i].name->file;
}

static void number(struct crowd crowd)
{
    for (size_t i = 0; i < crowd.count; i++)
        crowd.drafts[i].ordinal = i + 1;
}

static int compare_drafts(const void *left_item, const void *right_item)
{
    const struct shortening *left = ((const struct draft *)left_item)->name;
    const struct shortening *right = ((const struct draft *)right_item)->name;
    int order = strcmp(left->result, right->result);
    if (!order)
        order = strcmp(left->name, right->name);
    return order ? order : COMPARE(left->function, right->function);
}

/* Gives whether there were any. */
static bool change_crowds(struct draft *drafts, size_t count, void (*change)(struct crowd))
{
    qsort(drafts, count, sizeof *drafts, compare_drafts);
    bool any = false;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1;
             end < count && strcmp(drafts[first].name->result, drafts[end].name->result) == 0;)
            end++;
        if (end - first == 1)
            continue;
        any = true;
        change((struct crowd){drafts + first, end - first});
        for (size_t i = first; i < end; i++)
            render(&drafts[i]);
    }
    return any;
}

void shorten_names(struct shortening *names, size_t count)
{
    struct draft *drafts = allocate(count, sizeof *drafts);
    for (size_t i = 0; i < count; i++)
        drafts[i] = start_draft(&names[i]);
    int round = 0;
    while (round < ROUND_LIMIT && change_crowds(drafts, count, reveal_difference))
        round++;
    change_crowds(drafts, count, number);
    for (size_t i = 0; i < count; i++)
        free_draft(&drafts[i]);
    free(drafts);
}
