/* A caller with probes has its node in the shadow of its slot, and the unwind tables say where that
 * is. Other callers get nodes too, by unwinding as far as one that has probes. */
#include "tree/callers.h"

#include "arch/call_out.h"
#include "arch/probe/jumps.h"
#include "base/memory.h"
#include "stacks/capture.h"
#include "stacks/marks.h"
#include "stacks/rule_cache.h"
#include "tree/memo.h"

enum {
    WALK_LIMIT = 4096, /* of frames; further out, a stack counts as truncated */
    LEVELS_IN_WORKSPACE = 256,
    LEVELS_ON_STACK = 4,
};

/* A frame on the way, as the callee of the next one out and as the caller of the one before. */
struct level {
    struct prof_callee callee;
    struct prof_caller caller;
    uintptr_t callee_slot; /* 0 if a signal interrupted it */
    bool is_hidden;        /* it gets no node, as samples leave it out */
    struct prof_memo_draft draft;
};

struct prof_workspace {
    struct level levels[LEVELS_IN_WORKSPACE];
};

struct walk {
    struct prof_tree_thread *own;
    const struct prof_arrival *arrival;
    struct prof_caller *caller; /* the result so far, which is built from the outermost frame in */
    uintptr_t callee_slot;      /* of that */
    struct prof_memo *memo;     /* of that too, or null at the start of a stack */
    bool is_remembered;         /* so the frames further in can have memos */
    struct level *levels;       /* a ring */
    size_t capacity;
};

/* Null unless the frame at this address has put its node in its shadow. */
static const struct prof_body *counted_body(const struct prof_image *image, uintptr_t address,
                                            const struct prof_rule *rule)
{
    if (!image || !image->module || rule->kind != PROF_RULE_CALLED)
        return NULL;
    const unsigned char *start = (const unsigned char *)address - rule->distance;
    const struct prof_body *body = prof_body_at(prof_after_preamble(start));
    bool is_entry = body && body->role != PROF_BODY_SOURCE && body->role != PROF_BODY_MARK;
    return is_entry && body->probed->is_counted && address > body->key ? body : NULL;
}

/* The common case, which takes no unwinder, and which the fast paths can repeat. */
static bool find_probed_caller(const struct prof_arrival *arrival, struct prof_caller *caller)
{
    uintptr_t site = arrival->return_address, stack = arrival->slot + PROF_SLOT_DEPTH;
    const struct prof_image *image = prof_image_at(site);
    if (!image || !image->module)
        return false;
    struct prof_rule rule;
    prof_rule_look_up(image, site, false, &rule);
    const struct prof_body *body = counted_body(image, site, &rule);
    bool is_framed = rule.base == PROF_REGISTER_FRAME;
    if (!body || rule.indirect || !(is_framed || rule.base == PROF_REGISTER_STACK))
        return false;
    uintptr_t frame = (is_framed ? arrival->frame_pointer : stack) + rule.offset;
    struct prof_shadow *shadow = prof_shadow_find(frame - PROF_SLOT_DEPTH);
    struct prof_node *node = shadow ? shadow->node : NULL;
    bool has_marks = body->probed->holds_marks;
    *caller =
        (struct prof_caller){.node = node,
                             .site = site,
                             .location = {site - image->bias, image->number, PROF_FRAME_RETURN},
                             .condition = is_framed ? arrival->frame_pointer : 0,
                             .shadow = has_marks ? &prof_no_shadow : shadow,
                             .low = stack,
                             .high = has_marks ? frame : 0};
    return node;
}

bool prof_caller_follow_jump(struct prof_caller *caller, const struct prof_shadow *shadow)
{
    if (!shadow || !prof_shadow_has_jumped(shadow) || shadow->origin != caller->site)
        return false;
    const struct prof_node *first = shadow->node;
    while (first && first->is_jump)
        first = first->parent;
    if (first && first->parent && first->parent->frame != caller->node->frame)
        return false;
    return prof_caller_of_jump(shadow, caller);
}

/* Returns 0 if it cannot be found. */
static uintptr_t frame_address(struct prof_unwinder *unwinder)
{
    const struct prof_rule *rule = &unwinder->rule;
    if (rule->kind != PROF_RULE_CALLED || !(unwinder->known >> rule->base & 1))
        return 0;
    uintptr_t frame = unwinder->registers[rule->base] + rule->offset;
    if (!rule->indirect)
        return frame;
    return prof_window_read(&unwinder->window, frame, &frame) ? frame + rule->addend : 0;
}

static void describe(const struct prof_unwinder *unwinder, uintptr_t frame, struct level *level)
{
    uintptr_t address = prof_unwinder_address(unwinder), stack = prof_unwinder_stack(unwinder);
    const struct prof_image *image = unwinder->image;
    const struct prof_body *body = frame ? counted_body(image, address, &unwinder->rule) : NULL;
    bool has_marks = body ? body->probed->holds_marks
                          : image && image->has_marks && !prof_unwinder_is_in_runtime(unwinder);
    level->callee = (struct prof_callee){frame ? address - unwinder->rule.distance : 0, NULL, NULL};
    if (body)
        level->callee =
            (struct prof_callee){body->key, body, prof_shadow_of(frame - PROF_SLOT_DEPTH)};
    level->caller = (struct prof_caller){.site = unwinder->interrupted ? ~address : address,
                                         .location = prof_unwinder_location(unwinder),
                                         .shadow = &prof_no_shadow,
                                         .low = stack,
                                         .high = has_marks ? frame : 0};
    level->callee_slot = unwinder->interrupted ? 0 : stack - PROF_SLOT_DEPTH;
    level->is_hidden =
        unwinder->rule.kind == PROF_RULE_NOT_CODE || prof_unwinder_is_in_runtime(unwinder);
}

static void start_from(struct walk *walk, struct prof_node *root, bool is_remembered)
{
    *walk->caller = (struct prof_caller){.node = root, .shadow = &prof_no_shadow};
    walk->callee_slot = 0;
    walk->memo = NULL;
    walk->is_remembered = is_remembered;
}

static bool start_from_memo(struct walk *walk, struct prof_memo *memo)
{
    if (!memo)
        return false;
    *walk->caller = memo->caller;
    walk->callee_slot = memo->callee_slot;
    walk->memo = memo;
    walk->is_remembered = true;
    return true;
}

/* Makes the level's frame the caller so far, unless it is hidden. */
static void arrive(struct walk *walk, const struct level *level, struct prof_node *node,
                   struct prof_memo *memo)
{
    if (!level->is_hidden) {
        *walk->caller = level->caller;
        walk->caller->node = node;
        walk->callee_slot = level->callee_slot;
    }
    prof_memo_end(memo, walk->memo, level->draft.site, walk->caller, walk->callee_slot);
    walk->memo = memo;
    walk->is_remembered = memo;
}

/* Returns false unless the frame's shadow has its node. */
static bool start_from_shadow(struct walk *walk, const struct level *level)
{
    const struct prof_shadow *shadow = level->callee.shadow;
    struct prof_node *node = shadow ? shadow->node : &walk->own->overflow;
    if (!level->callee.body || !node)
        return false;
    walk->memo = NULL;
    struct prof_memo *memo = shadow ? prof_memo_begin(&level->draft, NULL) : NULL;
    if (memo)
        prof_memo_note(memo, &shadow->node);
    arrive(walk, level, node, memo);
    return true;
}

static void start_unwinder(struct prof_unwinder *unwinder, const struct prof_arrival *arrival)
{
    unwinder->registers[PROF_REGISTER_ADDRESS] = arrival->return_address;
    unwinder->registers[PROF_REGISTER_STACK] = arrival->slot + PROF_SLOT_DEPTH;
    unwinder->registers[PROF_REGISTER_FRAME] = arrival->frame_pointer;
    unwinder->registers[PROF_REGISTER_BASE] = arrival->base_pointer;
    prof_unwind_from_call(unwinder);
}

/* Goes out through at most `limit` frames that need nodes, and returns how many there were. The
 * ring keeps the outermost. If the walk ends before the limit, it sets where the nodes start. */
static size_t climb(struct walk *walk, size_t limit)
{
    struct prof_unwinder unwinder;
    start_unwinder(&unwinder, walk->arrival);
    bool is_fiber = !walk->arrival->return_address || unwinder.rule.kind == PROF_RULE_AFTER_FIBER;
    enum prof_step step = is_fiber ? PROF_STEP_END : PROF_STEP_CALLER;
    bool has_memos = unwinder.rule.kind != PROF_RULE_SIGNAL;
    if (!has_memos)
        step = prof_unwind_step(&unwinder);
    size_t count = 0;
    while (step == PROF_STEP_CALLER && count < limit) {
        struct prof_shadow *shadow =
            has_memos ? prof_shadow_of(prof_unwinder_stack(&unwinder) - PROF_SLOT_DEPTH) : NULL;
        if (start_from_memo(walk, prof_memo_recall(shadow, prof_unwinder_address(&unwinder),
                                                   unwinder.registers[PROF_REGISTER_FRAME])))
            return count;
        uintptr_t frame = frame_address(&unwinder);
        struct level level;
        describe(&unwinder, frame, &level);
        prof_memo_sketch(&level.draft, &unwinder, level.caller.high ? NULL : shadow);
        if (start_from_shadow(walk, &level))
            return count;
        step = prof_memo_step(&level.draft, &unwinder, frame);
        has_memos = level.draft.shadow;
        walk->levels[count++ % walk->capacity] = level;
    }
    if (step != PROF_STEP_CALLER)
        start_from(walk, step == PROF_STEP_END ? &walk->own->root : &walk->own->truncated, true);
    return count;
}

static void follow_jump(struct walk *walk, struct prof_memo *memo)
{
    bool from_probed = walk->caller->node->probed;
    const struct prof_shadow *shadow = prof_shadow_find(walk->callee_slot);
    bool jumped = prof_caller_follow_jump(walk->caller, shadow);
    if (shadow && (jumped || from_probed))
        prof_memo_note(memo, &shadow->state);
    if (shadow && prof_shadow_has_jumped(shadow) && (jumped || from_probed)) {
        prof_memo_note(memo, &shadow->node);
        prof_memo_note(memo, &shadow->origin);
    }
}

static struct prof_node *find_node(struct walk *walk, const struct level *level,
                                   struct prof_memo *memo)
{
    if (!level->callee.body && walk->callee_slot)
        follow_jump(walk, memo);
    struct prof_node *node = prof_descend(walk->caller, &level->callee);
    node = node ? node->stand_in : &walk->own->overflow;
    /* The call began before the tree did. */
    if (level->callee.shadow)
        level->callee.shadow->node = node;
    return node;
}

static void descend(struct walk *walk, const struct level *level)
{
    bool has_memo = walk->is_remembered && !level->callee.body;
    struct prof_memo *memo = has_memo ? prof_memo_begin(&level->draft, walk->memo) : NULL;
    arrive(walk, level, level->is_hidden ? NULL : find_node(walk, level, memo), memo);
}

/* A stack that is deeper than the ring is climbed again for each ringful. */
static void walk_stack(struct walk *walk)
{
    start_from(walk, &walk->own->truncated, false);
    size_t count = climb(walk, WALK_LIMIT);
    while (count) {
        size_t rest = count > walk->capacity ? count - walk->capacity : 0;
        while (count > rest)
            descend(walk, &walk->levels[--count % walk->capacity]);
        if (count)
            climb(walk, count);
    }
}

static void add_workspace(void *context)
{
    struct prof_tree_thread *own = context;
    own->workspace = prof_map(sizeof *own->workspace);
}

static __attribute__((noinline)) void walk_without_workspace(struct walk *walk)
{
    struct level levels[LEVELS_ON_STACK];
    walk->levels = levels;
    walk->capacity = LEVELS_ON_STACK;
    walk_stack(walk);
    walk->levels = NULL;
}

static void walk_in_workspace(struct walk *walk)
{
    struct prof_tree_thread *own = walk->own;
    own->workspace_in_use = true;
    atomic_signal_fence(memory_order_seq_cst);
    if (!own->workspace)
        prof_call_out(add_workspace, own);
    if (own->workspace) {
        walk->levels = own->workspace->levels;
        walk->capacity = LEVELS_IN_WORKSPACE;
        walk_stack(walk);
    } else {
        walk_without_workspace(walk);
    }
    atomic_signal_fence(memory_order_seq_cst);
    own->workspace_in_use = false;
}

void prof_caller_find(struct prof_tree_thread *own, const struct prof_arrival *arrival,
                      struct prof_caller *caller)
{
    if (find_probed_caller(arrival, caller))
        return;
    struct walk walk = {.own = own, .arrival = arrival, .caller = caller};
    const struct prof_shadow *shadow = prof_shadow_find(arrival->slot);
    if (!start_from_memo(
            &walk, prof_memo_recall(shadow, arrival->return_address, arrival->frame_pointer))) {
        /* The record of a thread that has ended may be another's by now. */
        if (own->workspace_in_use || prof_local.ended)
            walk_without_workspace(&walk);
        else
            walk_in_workspace(&walk);
    }
    /* The runtime's own frames may lie between that caller and the call. */
    if (walk.callee_slot && walk.callee_slot != arrival->slot)
        follow_jump(&walk, NULL);
}
