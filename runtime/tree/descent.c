#include "tree/descent.h"

#include "core/image.h"
#include "stacks/marks.h"

enum {
    /* As the tree fills, a node says less. Each tier leaves one node in so many to the next. */
    AFTER_FAST_NODES = 4,       /* paths go on, but get no fast path and no node for each stack */
    AFTER_WHOLE_PATHS = 16,     /* a call keeps only its site */
    AFTER_DIRECT_CALLERS = 128, /* a call keeps only its function */

    /* A function is recursive if it is among so many of its callers. */
    LONGEST_CYCLE = 64,
    /* The nodes that its recursion may take before it shares them among call sites. */
    RECURSION_BUDGET = 1 << 13,
    BUDGET_BITS = 10,
};

static uint32_t overflow_frame;
static _Atomic uint32_t recursive_nodes[1 << BUDGET_BITS];

bool prof_descent_start(void)
{
    overflow_frame = prof_frame_intern(0, (struct prof_location){.kind = PROF_FRAME_OVERFLOW});
    return overflow_frame && prof_shadows_start() && prof_nodes_start();
}

void prof_root_prepare(struct prof_node *root, enum prof_frame_kind kind, uint32_t thread)
{
    root->is_overflow = kind == PROF_FRAME_OVERFLOW;
    root->frame = kind == PROF_FRAME_TRUNCATED ? PROF_FRAME_OF_TRUNCATED : 0;
    root->stand_in = root;
    root->thread = thread;
}

bool prof_caller_of_jump(const struct prof_shadow *shadow, struct prof_caller *caller)
{
    struct prof_node *node = shadow->node;
    uintptr_t jump = shadow->state;
    const struct prof_image *image = prof_image_at(jump);
    if (!node || !node->probed || !image || image->number != node->probed->module)
        return false;
    *caller = (struct prof_caller){.node = node,
                                   .site = jump,
                                   .location = {jump - image->bias, image->number, PROF_FRAME_JUMP},
                                   .condition = shadow->target,
                                   .shadow = &prof_no_shadow};
    return true;
}

static bool is_jump(const struct prof_caller *caller)
{
    return caller->location.kind == PROF_FRAME_JUMP;
}

static bool is_past_limit(const struct prof_caller *caller)
{
    return is_jump(caller) && caller->node->tail_calls == PROF_TAIL_CALL_LIMIT;
}

static bool jumps_to_own_part(const struct prof_caller *caller, const struct prof_callee *callee)
{
    return is_jump(caller) && callee->body && callee->body->role == PROF_BODY_PART &&
           callee->body->probed == caller->node->probed;
}

static const struct prof_probed *mark_passed(const struct prof_callee *callee)
{
    const struct prof_probed *probed = callee->body ? callee->body->probed : NULL;
    return probed && probed->flags & PROF_PROBED_MARK ? probed : NULL;
}

static uint32_t add_mark(uint32_t frame, uint32_t module, size_t index)
{
    struct prof_location location = {index, module, PROF_FRAME_MARK};
    return frame ? prof_frame_intern(frame, location) : 0;
}

static bool stay(struct prof_window *window, uintptr_t address)
{
    (void)window;
    (void)address;
    return false;
}

/* Leaves out the mark that is being passed, which is to come last. */
__attribute__((noinline)) static uint32_t
add_marks(uint32_t frame, const struct prof_caller *caller, const struct prof_probed *passed)
{
    bool interrupted = caller->location.kind == PROF_FRAME_INSTRUCTION;
    uintptr_t code = interrupted ? ~caller->site : caller->site;
    struct prof_frame_extent extent = {prof_image_at(code), code, caller->low, caller->high,
                                       interrupted};
    /* The frame is one of this thread's own, so all of it can be read. */
    struct prof_window window = {.high = caller->high, .move = stay};
    uint32_t marks[PROF_MARK_LIMIT];
    for (size_t index = prof_marks_in_frame(&extent, &window, marks); index-- > 0;)
        if (!passed || marks[index] != passed->index)
            frame = add_mark(frame, caller->location.module, marks[index]);
    return frame;
}

/* Returns false if there is no room. */
static bool find_frame(uint32_t above, const struct prof_caller *caller,
                       const struct prof_callee *callee, uint32_t *frame)
{
    *frame = above;
    if (!caller->site || is_past_limit(caller) || jumps_to_own_part(caller, callee))
        return true;
    const struct prof_probed *passed = mark_passed(callee);
    *frame = prof_frame_intern(above, caller->location);
    if (caller->high)
        *frame = add_marks(*frame, caller, passed);
    if (passed)
        *frame = add_mark(*frame, passed->module, passed->index);
    return *frame;
}

static _Atomic uint32_t *budget_of(uintptr_t entry)
{
    return &recursive_nodes[entry * 0x9e3779b97f4a7c15 >> (64 - BUDGET_BITS)];
}

static bool is_recursive(const struct prof_node *node)
{
    const struct prof_node *above = node->parent;
    for (int level = 0; above && level < LONGEST_CYCLE; level++, above = above->parent)
        if (above->entry == node->entry)
            return true;
    return false;
}

static void describe(struct prof_node *node, const struct prof_caller *caller,
                     const struct prof_callee *callee)
{
    const struct prof_body *body = callee->body;
    bool starts = body && body->role == PROF_BODY_SOURCE;
    node->kind = mark_passed(callee) ? PROF_PATH_MARK : starts ? PROF_PATH_START : PROF_PATH_CALL;
    node->is_silent = node->kind == PROF_PATH_CALL &&
                      (!body || body->role != PROF_BODY_FUNCTION || body->has_event);
    node->is_jump = is_jump(caller);
    if (node->is_jump)
        node->tail_calls = caller->node->tail_calls +
                           !(is_past_limit(caller) || jumps_to_own_part(caller, callee));
    node->is_recursive = is_recursive(node);
    if (node->is_recursive && ++*budget_of(node->entry) == RECURSION_BUDGET)
        prof_nodes_close();
}

/* How much a node says. */
struct tier {
    uint32_t above; /* the frame below which its site goes */
    bool is_fast;   /* it has a parent, and a shadow if its callee has one */
    size_t leaves;  /* for prof_node_create */
};

static inline __attribute__((always_inline)) struct prof_node *
find_or_add(struct tier tier, const struct prof_caller *caller, const struct prof_callee *callee)
{
    struct prof_node_key key = {caller->node,      caller->site,
                                callee->entry,     callee->shadow,
                                caller->condition, callee->body ? callee->body->probed : NULL};
    uint32_t thread = caller->node->thread, frame = tier.above;
    if (caller->high) {
        if (!find_frame(tier.above, caller, callee, &frame))
            return NULL;
        key.condition = frame;
    }
    if (!tier.is_fast) {
        key.parent = NULL;
        key.shadow = NULL;
        key.condition = (uint64_t)thread << 32 | frame;
    }
    struct prof_node *node = prof_node_find(&key);
    if (node)
        return node;
    node = prof_node_create(&key, tier.leaves);
    if (!node || !find_frame(tier.above, caller, callee, &node->frame))
        return NULL;
    describe(node, caller, callee);
    node->is_overflow = tier.above == overflow_frame;
    prof_node_add(node, &key, thread);
    return node;
}

/* Lets one of the nodes that call a function below this parent stand in for all. A node without a
 * site says which. */
static void share(struct prof_node *node, struct prof_node *parent)
{
    struct prof_node_key key = {parent, 0, ~node->entry, node->shadow, 0, node->probed};
    struct prof_node *choice = prof_node_find(&key);
    if (!choice && (choice = prof_node_create(&key, AFTER_WHOLE_PATHS))) {
        choice->stand_in = node;
        choice->frame = node->frame;
        prof_node_add(choice, &key, node->thread);
    }
    if (choice && choice->stand_in != node) {
        node->direct_site = 0;
        node->stand_in = choice->stand_in;
    }
}

static void share_if_due(struct prof_node *node, const struct prof_caller *caller)
{
    struct prof_node *parent = node->parent;
    if (node->stand_in != node)
        return;
    if (is_past_limit(caller)) {
        while (parent->tail_calls == PROF_TAIL_CALL_LIMIT && parent->parent)
            parent = parent->parent;
        share(node, parent);
    } else if (node->is_recursive && *budget_of(node->entry) >= RECURSION_BUDGET) {
        share(node, parent);
    }
}

static __attribute__((noinline)) struct prof_node *
descend_in_full_tree(const struct prof_caller *caller, const struct prof_callee *callee)
{
    const struct prof_node *parent = caller->node;
    const struct prof_caller unknown = {.node = caller->node};
    const struct tier tiers[] = {{parent->frame, false, AFTER_WHOLE_PATHS},
                                 {overflow_frame, false, AFTER_DIRECT_CALLERS},
                                 {overflow_frame, false, SIZE_MAX}};
    size_t count = sizeof tiers / sizeof *tiers;
    struct prof_node *node = NULL;
    for (size_t index = parent->is_overflow; index < count && !node; index++)
        node = find_or_add(tiers[index], index + 1 < count ? caller : &unknown, callee);
    return node;
}

struct prof_node *prof_descend(const struct prof_caller *caller, const struct prof_callee *callee)
{
    struct tier fast = {caller->node->frame, true, AFTER_FAST_NODES};
    struct prof_node *node = caller->node->is_overflow ? NULL : find_or_add(fast, caller, callee);
    if (!node)
        return descend_in_full_tree(caller, callee);
    node->caller_shadow = caller->shadow;
    share_if_due(node, caller);
    return node;
}
