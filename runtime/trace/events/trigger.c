#include "trace/events/trigger.h"

#include "trace/buffers/clock.h"
#include "trace/events/action.h"

enum { FILE_ACTION_LIMIT = 16 };
enum { DATA_START, DATA_EXITING };

static struct armed {
    _Alignas(PROF_CACHE_LINE_SIZE) _Atomic uint64_t seen;
    uint64_t delay, match, duration;
    enum prof_trigger_kind kind;
    enum prof_action actions[2];
    const char *text;
} armed[PROF_TRIGGER_LIMIT];

static size_t armed_count;

void prof_triggers_install(const struct prof_trace_options *options)
{
    if (options->requests.clears_triggers)
        armed_count = 0;
    for (; armed_count < options->trigger_count; armed_count++) {
        const struct prof_trigger *trigger = &options->triggers[armed_count];
        struct armed *slot = &armed[armed_count];
        slot->delay = trigger->delay;
        slot->match = trigger->match;
        slot->duration = trigger->duration;
        slot->kind = trigger->kind;
        slot->actions[0] = trigger->action;
        slot->actions[1] = trigger->exit_action;
        slot->text = trigger->text;
        PROF_STORE(slot->seen, 0);
    }
}

static uint64_t limit_of(const struct armed *trigger, int end)
{
    if (!trigger->actions[end])
        return 0;
    bool is_capped = trigger->match == PROF_UNLIMITED && trigger->actions[end] >= PROF_ACTION_SNAP;
    return is_capped ? FILE_ACTION_LIMIT : trigger->match;
}

static bool is_spent(const struct armed *trigger, uint64_t seen, int end)
{
    return seen >= trigger->delay && seen - trigger->delay >= limit_of(trigger, end);
}

/* Counts a hit, and adds the trigger to the sets whose action and exit action are due. Triggers
 * that are spent or count nothing write no shared memory. */
static void claim(int index, uint64_t due[2])
{
    struct armed *trigger = &armed[index];
    uint64_t seen = PROF_LOAD(trigger->seen);
    if (is_spent(trigger, seen, 0) && is_spent(trigger, seen, 1))
        return;
    bool is_endless = trigger->match == PROF_UNLIMITED && seen >= trigger->delay &&
                      seen - trigger->delay >= FILE_ACTION_LIMIT;
    if (!is_endless)
        seen = atomic_fetch_add(&trigger->seen, 1);
    for (int end = 0; end < 2; end++)
        if (seen >= trigger->delay && !is_spent(trigger, seen, end))
            due[end] |= UINT64_C(1) << index;
}

static bool comes_first(enum prof_action action)
{
    return action == PROF_ACTION_RESUME || action == PROF_ACTION_RESUME_THIS;
}

static void run_actions(const struct prof_hit *hit, const uint64_t due[2], bool first)
{
    for (int end = 0; end < 2; end++) {
        for (uint64_t rest = due[end]; rest; rest &= rest - 1) {
            const struct armed *trigger = &armed[__builtin_ctzll(rest)];
            if (comes_first(trigger->actions[end]) == first)
                prof_action_run(trigger->actions[end], trigger->text, hit);
        }
    }
}

void prof_trace_emit_with_triggers(const struct prof_hit *hit, uint64_t *data)
{
    bool is_exit = hit->kind == PROF_TRACE_EXIT;
    bool active = !PROF_LOAD(prof_trace_state.frozen);
    uint64_t rest = active ? PROF_LOAD(hit->definition->triggers[is_exit]) : 0;
    uint64_t due[2] = {0, 0};
    for (; rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        if (armed[index].kind != PROF_TRIGGER_SLOW ||
            (is_exit &&
             prof_trace_duration(data[DATA_START], prof_trace_ticks()) > armed[index].duration))
            claim(index, due);
    }
    if (hit->kind == PROF_TRACE_ENTER) {
        data[DATA_START] =
            PROF_LOAD(hit->definition->triggers[1]) ? prof_trace_ticks() : UINT64_MAX;
        data[DATA_EXITING] = due[1];
    }
    due[1] = is_exit && active ? data[DATA_EXITING] & PROF_LOAD(hit->definition->triggers[0]) : 0;

    run_actions(hit, due, true);
    prof_trace_emit(hit);
    run_actions(hit, due, false);
}
