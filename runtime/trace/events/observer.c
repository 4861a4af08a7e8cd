#include "trace/events/observer.h"

#include "trace/events/trigger.h"

_Static_assert(PROF_TAG_PLAIN == PROF_TRACE_ENTER && PROF_TRACE_EXIT == PROF_TRACE_ENTER + 1,
               "fast.S uses a tag as the head of an entry, and adds one for the exit");
_Static_assert(PROF_EVENT_VALUE_LIMIT <= sizeof(uint64_t), "the letters fit in a word");

static struct prof_hit hit_of(uint32_t tag, enum prof_trace_event kind)
{
    return (struct prof_hit){prof_definition(tag >> PROF_HEAD_ID_SHIFT), kind, tag, {NULL, 0}};
}

static struct prof_trace_words pack(uint64_t *words, const char *letters, size_t limit,
                                    const uint64_t *values)
{
    size_t count = 0;
    for (words[0] = 0; count < limit && letters[count]; count++) {
        words[0] |= (uint64_t)(unsigned char)letters[count] << 8 * count;
        words[1 + count] = values[count];
    }
    return (struct prof_trace_words){words, 1 + count};
}

static void report(const struct prof_hit *hit, const struct prof_call *call)
{
    if ((call->tag & PROF_TAG_TRIGGERS) && call->passage != PROF_PASSAGE_SWITCH)
        prof_trace_emit_with_triggers(hit, call->data);
    else
        prof_trace_emit(hit);
}

static void enter(const struct prof_call *call, const struct prof_values *arguments)
{
    bool switches = call->passage == PROF_PASSAGE_SWITCH;
    struct prof_hit hit = hit_of(call->tag, switches ? PROF_TRACE_SWITCH_IN : PROF_TRACE_ENTER);
    uint64_t words[1 + PROF_EVENT_VALUE_LIMIT];
    if (arguments && PROF_LOAD(hit.definition->shows_values))
        hit.words =
            pack(words, arguments->signature + 1, PROF_EVENT_VALUE_LIMIT, arguments->values);
    report(&hit, call);
}

static void leave(const struct prof_call *call, const struct prof_values *result)
{
    bool switches = call->passage == PROF_PASSAGE_SWITCH;
    struct prof_hit hit = hit_of(call->tag, switches ? PROF_TRACE_SWITCH_OUT : PROF_TRACE_EXIT);
    uint64_t words[2];
    if (result && result->signature[0] != 'v' && PROF_LOAD(hit.definition->shows_values))
        hit.words = pack(words, result->signature, 1, result->values);
    report(&hit, call);
}

static void pass_mark(const struct prof_probed *mark)
{
    struct prof_hit hit = hit_of(__atomic_load_n(&mark->tag, __ATOMIC_ACQUIRE), PROF_TRACE_POINT);
    hit.tag = 0;
    if (hit.definition)
        prof_trace_emit_with_triggers(&hit, NULL);
}

void prof_trace_plain_event(uint32_t head)
{
    uint32_t kind = head & PROF_TRACE_KIND_MASK;
    struct prof_hit hit = hit_of(head - kind + PROF_TAG_PLAIN, (enum prof_trace_event)kind);
    prof_trace_emit(&hit);
}

const struct prof_observer prof_trace_observer = {enter, leave, pass_mark, prof_trace_fast_entry,
                                                  prof_trace_fast_return};
