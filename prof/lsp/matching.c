/* Heckel's method: lines that both versions have just once belong together, and so do the equal
 * neighbours of any that do. It takes linear time, and follows a function that was moved. */
#include "lsp/matching.h"

#include "base/map.h"

#include <string.h>

/* The lines from the first difference to the last. */
struct stretch {
    uint64_t *digests;
    uint32_t count;
};

struct matching {
    struct stretch then, now;
    uint32_t first;    /* the number of the first line of both */
    uint32_t *targets; /* by index in `then` */
    bool *taken;       /* by index in `now` */
};

/* Only visible ASCII counts, so that a line stays the same through new indentation, and in whatever
 * encoding it was saved. This is FNV-1a. */
static struct stretch digest_lines(const struct document *document, uint32_t first, uint32_t end)
{
    struct stretch stretch = {allocate(end - first + 1, sizeof(uint64_t)), end - first};
    for (uint32_t index = 0; index < stretch.count; index++) {
        struct span line = document_line(document, first + index);
        uint64_t digest = 0xcbf29ce484222325;
        for (int i = 0; i < line.size; i++)
            if (line.start[i] > ' ' && line.start[i] <= '~')
                digest = (digest ^ (uint64_t)line.start[i]) * 0x100000001b3;
        stretch.digests[index] = digest;
    }
    return stretch;
}

static void join(struct matching *matching, uint32_t then, uint32_t now)
{
    if (then >= matching->then.count || now >= matching->now.count ||
        matching->targets[then] != NO_LINE || matching->taken[now] ||
        matching->then.digests[then] != matching->now.digests[now])
        return;
    matching->targets[then] = matching->first + now;
    matching->taken[now] = true;
}

/* Digest -> index + 1, or NO_LINE if several lines have it. */
static struct map find_places(struct stretch stretch)
{
    struct map places = {0};
    for (uint32_t index = 0; index < stretch.count; index++) {
        uint32_t *place = map_at(&places, stretch.digests[index], 0);
        *place = *place ? NO_LINE : index + 1;
    }
    return places;
}

static void join_lines(struct matching *matching)
{
    struct map then = find_places(matching->then);
    struct map now = find_places(matching->now);
    for (size_t i = 0; i < then.entries.count; i++)
        join(matching, then.entries.items[i].value - 1,
             map_get(&now, then.entries.items[i].first, 0) - 1);
    map_free(&then);
    map_free(&now);

    const uint32_t *targets = matching->targets;
    join(matching, 0, 0);
    for (uint32_t line = 0; line < matching->then.count; line++)
        if (targets[line] != NO_LINE)
            join(matching, line + 1, targets[line] - matching->first + 1);
    join(matching, matching->then.count - 1, matching->now.count - 1);
    for (uint32_t line = matching->then.count; line--;)
        if (targets[line] != NO_LINE)
            join(matching, line - 1, targets[line] - matching->first - 1);
}

static bool same_line(const struct document *then, uint32_t then_line, const struct document *now,
                      uint32_t now_line)
{
    size_t then_start = then->starts.items[then_line];
    size_t now_start = now->starts.items[now_line];
    size_t size = document_line_end(then, then_line) - then_start;
    return size == document_line_end(now, now_line) - now_start &&
           memcmp(then->bytes + then_start, now->bytes + now_start, size) == 0;
}

uint32_t *match_lines(const struct document *then, const struct document *now)
{
    uint32_t then_end = (uint32_t)then->starts.count;
    uint32_t now_end = (uint32_t)now->starts.count;
    uint32_t *targets = allocate(then_end, sizeof *targets);
    uint32_t first = 0;
    for (; first < then_end && first < now_end && same_line(then, first, now, first); first++)
        targets[first] = first;
    while (first < then_end && first < now_end && same_line(then, then_end - 1, now, now_end - 1))
        targets[--then_end] = --now_end;
    for (uint32_t line = first; line < then_end; line++)
        targets[line] = NO_LINE;
    struct matching matching = {digest_lines(then, first, then_end),
                                digest_lines(now, first, now_end), first, targets + first,
                                allocate(now_end - first + 1, sizeof(bool))};
    join_lines(&matching);
    free(matching.then.digests);
    free(matching.now.digests);
    free(matching.taken);
    return targets;
}
