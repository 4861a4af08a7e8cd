#include "common/flow.h"
#include "suite.h"

#include <stdlib.h>

enum { RUN_LIMIT = 24, FUNCTION_COUNT = 5, SUCCESSOR_LIMIT = 3 };

struct run {
    unsigned flags;
    size_t successors[SUCCESSOR_LIMIT];
    size_t successor_count;
    int32_t entries[FUNCTION_COUNT];
    int64_t passes;
};

struct graph {
    struct run runs[RUN_LIMIT];
    size_t count;
    unsigned seed;
};

static size_t below(struct graph *graph, size_t limit)
{
    return (size_t)rand_r(&graph->seed) / 16 % limit;
}

static void make_run(struct graph *graph, size_t number)
{
    static const unsigned flags[] = {PROF_RUN_OPEN_START, PROF_RUN_OPEN_END, PROF_RUN_PINNED,
                                     PROF_RUN_COUNTS_DOWN};
    struct run *run = &graph->runs[number];
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        run->flags |= below(graph, 8) == 0 ? flags[i] : 0;
    while (below(graph, 2))
        run->entries[below(graph, FUNCTION_COUNT)]++;

    size_t later = graph->count - number - 1;
    run->successor_count = later ? 1 + below(graph, SUCCESSOR_LIMIT) : 0;
    for (size_t i = 0; i < run->successor_count; i++) {
        bool backwards = i > 0 && below(graph, 6) == 0;
        run->successors[i] =
            backwards ? below(graph, number + 1) : number + 1 + below(graph, later);
    }
    run->flags |= (number == 0 ? PROF_RUN_OPEN_START : 0) | (later ? 0 : PROF_RUN_OPEN_END);
}

static void walk(struct graph *graph, struct run *run)
{
    for (;;) {
        run->passes++;
        if (!run->successor_count || (run->flags & PROF_RUN_OPEN_END && below(graph, 3) == 0))
            return;
        run = &graph->runs[run->successors[below(graph, run->successor_count)]];
    }
}

static struct prof_flow *describe(struct graph *graph)
{
    struct prof_flow *flow = prof_flow_create();
    for (size_t i = 0; i < graph->count; i++)
        prof_flow_add_run(flow, (double)below(graph, 10), graph->runs[i].flags);
    for (size_t i = 0; i < graph->count; i++) {
        const struct run *run = &graph->runs[i];
        for (size_t j = 0; j < run->successor_count; j++)
            prof_flow_add_edge(flow, i, run->successors[j]);
        for (size_t function = 0; function < FUNCTION_COUNT; function++)
            if (run->entries[function])
                prof_flow_add_entries(flow, i, function, run->entries[function]);
    }
    return flow;
}

static bool has_counter(const struct prof_plan *plan, size_t run)
{
    for (size_t i = 0; i < plan->counter_count; i++)
        if (plan->runs[i] == run)
            return true;
    return false;
}

START_TEST(counters_give_the_entries_of_random_walks)
{
    for (unsigned seed = 0; seed < 3000; seed++) {
        struct graph graph = {.seed = seed};
        graph.count = 1 + below(&graph, RUN_LIMIT);
        for (size_t i = 0; i < graph.count; i++)
            make_run(&graph, i);
        for (size_t i = 0; i < 20 * graph.count; i++)
            if (graph.runs[i % graph.count].flags & PROF_RUN_OPEN_START)
                walk(&graph, &graph.runs[i % graph.count]);

        struct prof_flow *flow = describe(&graph);
        const struct prof_plan *plan = prof_flow_plan(flow);
        int64_t missing[FUNCTION_COUNT] = {0};
        bool pins_kept = true;
        for (size_t i = 0; i < graph.count; i++) {
            pins_kept &= !(graph.runs[i].flags & PROF_RUN_PINNED) || has_counter(plan, i);
            for (size_t function = 0; function < FUNCTION_COUNT; function++)
                missing[function] += graph.runs[i].passes * graph.runs[i].entries[function];
        }
        for (size_t i = 0; i < plan->term_count; i++) {
            const struct run *run = &graph.runs[plan->runs[plan->terms[i].counter]];
            int64_t counter = run->flags & PROF_RUN_COUNTS_DOWN ? -run->passes : run->passes;
            missing[plan->terms[i].tally] -= plan->terms[i].factor * counter;
        }
        ck_assert_msg(pins_kept, "seed %u", seed);
        for (size_t function = 0; function < FUNCTION_COUNT; function++)
            ck_assert_msg(missing[function] == 0, "seed %u", seed);
        prof_flow_destroy(flow);
    }
}
END_TEST

enum { HEAD, OFTEN, RARELY, TAIL };

/* An if and an else, where the head, the frequent arm and the tail each enter a function. */
static struct prof_flow *diamond(unsigned rare_flags)
{
    struct prof_flow *flow = prof_flow_create();
    prof_flow_add_run(flow, 100, PROF_RUN_OPEN_START);
    prof_flow_add_run(flow, 99, 0);
    prof_flow_add_run(flow, 1, rare_flags);
    prof_flow_add_run(flow, 100, PROF_RUN_OPEN_END);
    for (size_t arm = OFTEN; arm <= RARELY; arm++) {
        prof_flow_add_edge(flow, HEAD, arm);
        prof_flow_add_edge(flow, arm, TAIL);
    }
    prof_flow_add_entries(flow, HEAD, 0, 1);
    prof_flow_add_entries(flow, OFTEN, 1, 1);
    prof_flow_add_entries(flow, TAIL, 2, 1);
    return flow;
}

START_TEST(a_pass_through_a_diamond_costs_one_counter)
{
    struct prof_flow *flow = diamond(0);
    const struct prof_plan *plan = prof_flow_plan(flow);
    ck_assert_uint_eq(plan->counter_count, 2);
    ck_assert(has_counter(plan, OFTEN) && has_counter(plan, RARELY));
    prof_flow_destroy(flow);
}
END_TEST

START_TEST(a_run_without_room_gets_no_counter)
{
    struct prof_flow *flow = diamond(PROF_RUN_NO_ROOM);
    const struct prof_plan *plan = prof_flow_plan(flow);
    ck_assert_uint_eq(plan->counter_count, 2);
    ck_assert(has_counter(plan, HEAD) && has_counter(plan, OFTEN));
    prof_flow_destroy(flow);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, counters_give_the_entries_of_random_walks);
    tcase_add_test(tests, a_pass_through_a_diamond_costs_one_counter);
    tcase_add_test(tests, a_run_without_room_gets_no_counter);
}
