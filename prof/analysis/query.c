#include "analysis/query.h"

size_t count_steps(const struct query *query, unsigned kinds)
{
    size_t count = 0;
    for (size_t i = 0; i < query->steps.count; i++)
        count += (query->steps.items[i].kind & kinds) != 0;
    return count;
}

/* The first step of these kinds before `end`; or `end`. */
static struct step *find_step(const struct query *query, unsigned kinds, struct step *end)
{
    struct step *step = query->steps.items;
    while (step != end && !(step->kind & kinds))
        step++;
    return step;
}

static void move_step(struct step *from, struct step *to)
{
    struct step moved = *from;
    for (ptrdiff_t direction = to < from ? -1 : 1; from != to; from += direction)
        *from = from[direction];
    *to = moved;
}

void order_steps(struct query *query)
{
    for (size_t i = 0; i < query->steps.count; i++) {
        struct step *step = &query->steps.items[i];
        if (!(step->kind & RESHAPING_STEPS))
            continue;
        struct step *inversion = find_step(query, INVERTING_STEPS, step);
        if (inversion != step)
            step->spared = inversion->pattern;
        struct step *position =
            find_step(query, step->kind == STEP_OWN_CODE ? STEP_GROUP : 0, inversion);
        move_step(step, position);
        for (struct step *collapse;
             (collapse = find_step(query, STEP_COLLAPSE, position)) != position;)
            move_step(collapse, position--);
    }
}
