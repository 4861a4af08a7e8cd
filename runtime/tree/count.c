#include "tree/count.h"

#include "probe/jump.h"
#include "tree/callers.h"
#include "tree/memo.h"

/* The entry of every hook, in the keys of nodes. */
enum { HOOK_ENTRY = 1 };

volatile bool prof_tree_is_on;
bool prof_tree_makes_guesses = true;
_Atomic uint64_t prof_tree_lost_calls;

/* Some targets of tail calls that have no probes. */
volatile uintptr_t prof_dead_ends[1 << PROF_DEAD_END_BITS] __attribute__((visibility("hidden")));

static void note_dead_end(uintptr_t target)
{
    prof_dead_ends[prof_tree_hash(target, PROF_DEAD_END_BITS)] = target;
}

void prof_tree_review(void)
{
    prof_nodes_close();
    for (size_t index = 0; index < 1 << PROF_DEAD_END_BITS; index++)
        prof_dead_ends[index] = 0;
}

/* Whether the probe is that of a tail call's callee, and not of a later call with the same slot. */
static bool find_jumping_caller(const struct prof_callee *callee,
                                const struct prof_arrival *arrival, struct prof_caller *caller)
{
    const struct prof_shadow *shadow = callee->shadow;
    if (!shadow || !prof_shadow_has_jumped(shadow) || !prof_caller_of_jump(shadow, caller))
        return false;
    uintptr_t target = shadow->target;
    const struct prof_body *reached = prof_jump_reached(
        target == caller->site ? prof_jump_target((const unsigned char *)target, NULL) : target);
    if (!reached)
        note_dead_end(target);
    return reached == callee->body && shadow->origin == arrival->return_address;
}

/* Whether every probe that is reached with the node's site as its return address is this one, but
 * for those that come after a tail call's own probe. */
static bool is_only_callee(const struct prof_node *node, const struct prof_callee *callee)
{
    if (node->kind != PROF_PATH_CALL)
        return true;
    if (!callee->body || node->caller_shadow == &prof_no_shadow || node->probed->hides_tail_calls)
        return false;
    uintptr_t target = prof_call_target((const unsigned char *)node->site);
    return target && prof_jump_reached(target) == callee->body;
}

static void open_if_due(struct prof_node *node, const struct prof_callee *callee)
{
    if (node->shadow && !node->open_entry && prof_tree_makes_guesses)
        prof_node_open(node, is_only_callee(node, callee));
}

void prof_tree_enter(const struct prof_body *body, const uintptr_t *slot, const uint64_t *registers)
{
    struct prof_tree_thread *own = prof_tree_is_on ? prof_tree_thread_own() : NULL;
    if (!own)
        return;
    /* Within a function, the probe's own call is the one that has a site. */
    bool is_entry = body->role == PROF_BODY_FUNCTION || body->role == PROF_BODY_PART;
    struct prof_arrival arrival = {slot[is_entry], (uintptr_t)(slot - !is_entry),
                                   registers[PROF_SAVED_FRAME_POINTER],
                                   registers[PROF_SAVED_BASE_POINTER]};
    struct prof_callee callee = {body->key, body, prof_shadow_of((uintptr_t)slot)};
    struct prof_caller caller;
    if (!is_entry || !find_jumping_caller(&callee, &arrival, &caller))
        prof_caller_find(own, &arrival, &caller);

    struct prof_node *node = prof_descend(&caller, &callee);
    if (callee.shadow && is_entry)
        callee.shadow->node = node ? node->stand_in : &own->overflow;
    if (callee.shadow)
        callee.shadow->state = (uintptr_t)slot;
    if (!node) {
        prof_tree_lost_calls++;
        return;
    }
    if (node->shadow)
        prof_add_to_word(&node->calls, 1);
    else
        __atomic_fetch_add(&node->calls, 1, __ATOMIC_RELAXED);
    open_if_due(node, &callee);
    struct prof_memo *memo = node->shadow ? node->shadow->memo : NULL;
    if (memo && is_entry && memo->site == node->site && memo->caller.node == node->parent &&
        !node->condition)
        memo->callee = node;
}

void prof_tree_jump(const uintptr_t *slot, const uint64_t *registers)
{
    struct prof_shadow *shadow = prof_tree_is_on ? prof_shadow_find((uintptr_t)slot) : NULL;
    if (!shadow)
        return;
    const unsigned char *jump = (const unsigned char *)slot[0];
    bool is_direct = prof_jump_form(jump) == PROF_JUMP_DIRECT;
    shadow->origin = slot[1];
    shadow->target = is_direct ? slot[0] : prof_jump_target(jump, registers);
    shadow->state = slot[0];
}

static __attribute__((noinline)) struct prof_node *
find_hooked_call(const struct prof_arrival *arrival)
{
    struct prof_tree_thread *own = prof_tree_thread_own();
    if (!own)
        return NULL;
    struct prof_callee callee = {HOOK_ENTRY, NULL, prof_shadow_of(arrival->slot)};
    struct prof_caller caller;
    prof_caller_find(own, arrival, &caller);
    prof_caller_follow_jump(&caller, callee.shadow);
    if (callee.shadow)
        callee.shadow->state = arrival->slot;
    struct prof_node *node = prof_descend(&caller, &callee);
    if (node)
        open_if_due(node, &callee);
    return node;
}

/* The next call from the same site may reach the hook directly. */
static struct prof_node *take_jump(struct prof_shadow *shadow)
{
    struct prof_node *node = prof_node_find(&(struct prof_node_key){
        shadow->node, shadow->state, HOOK_ENTRY, shadow, shadow->target, NULL});
    if (node)
        shadow->state = shadow->slot;
    return node;
}

/* As the fast paths do. */
static struct prof_node *guess_hooked_call(const struct prof_arrival *arrival)
{
    uintptr_t site = arrival->return_address;
    prof_successor *guess = prof_successor_for(site);
    struct prof_node *node = *guess;
    struct prof_shadow *shadow = node->shadow;
    if (shadow->slot != arrival->slot && !(shadow = prof_shadow_find(arrival->slot)))
        return NULL;
    if (prof_shadow_has_jumped(shadow) && shadow->origin == site)
        return take_jump(shadow);
    if (node->site == site && node->shadow == shadow && node->open_entry == HOOK_ENTRY &&
        (!node->condition || node->condition == arrival->frame_pointer) &&
        node->parent == node->caller_shadow->node)
        return node;
    node = prof_node_of_site(site, shadow, arrival->frame_pointer);
    struct prof_node *parent = node ? node->caller_shadow->node : NULL;
    if (!parent)
        return NULL;
    node = prof_node_find(
        &(struct prof_node_key){parent, site, HOOK_ENTRY, shadow, node->condition, NULL});
    if (node)
        *guess = node;
    return node;
}

struct prof_node *prof_tree_hooked_call(const struct prof_arrival *arrival)
{
    struct prof_node *node = guess_hooked_call(arrival);
    return node ? node : find_hooked_call(arrival);
}
