/* A frame's unused parts hold the return addresses of earlier calls. So the search starts above the
 * variables for which the prologue has made room. */
#include "stacks/frame_pointer.h"

#include "arch/stacks/code.h"
#include "core/discovery.h"
#include "stacks/rule_cache.h"

/* Saved registers and arguments take no more than the first. Further up, or in a frame that has
 * grown since its prologue, only a call of this very function is believed. */
enum { NEAR_SIZE = 128, SEARCH_LIMIT = 1 << 20 };

static bool follows_call_of(const struct prof_image *image, uintptr_t return_address,
                            uintptr_t function)
{
    struct prof_segments segments = prof_image_segments(image);
    struct prof_bytes code = prof_segment_at(&segments, return_address - 1, PF_X | PF_R);
    uintptr_t target = prof_code_call_target((const unsigned char *)return_address,
                                             return_address - (uintptr_t)code.next);
    code = prof_segment_at(&segments, target, PF_X | PF_R);
    if (target == function || code.spoiled)
        return target == function;
    uintptr_t slot =
        prof_code_stub_slot((const unsigned char *)target, (uintptr_t)code.end - target);
    return slot % sizeof slot == 0 && !prof_segment_at(&segments, slot, PF_R).spoiled &&
           *(const uintptr_t *)slot == function;
}

static bool is_frame_pointer(struct prof_unwinder *unwinder, uintptr_t candidate,
                             uintptr_t return_address, uintptr_t callee)
{
    const struct prof_image *image = prof_image_at(return_address);
    if (!image || prof_image_find(return_address) != image)
        return false;
    struct prof_rule rule;
    prof_rule_look_up(image, return_address, false, &rule);
    if (rule.kind == PROF_RULE_SIGNAL)
        return !callee;
    if (rule.kind != PROF_RULE_CALLED && rule.kind != PROF_RULE_OUTERMOST)
        return false;
    uintptr_t saved = 0;
    if (rule.kind == PROF_RULE_CALLED && rule.base == PROF_REGISTER_FRAME &&
        (!prof_window_read(&unwinder->window, candidate, &saved) || saved <= candidate))
        return false;
    return !callee || follows_call_of(image, return_address, callee);
}

void prof_unwinder_seek_frame_pointer(struct prof_unwinder *unwinder)
{
    uintptr_t function = prof_unwinder_address(unwinder) - unwinder->rule.distance;
    struct prof_segments segments = prof_image_segments(unwinder->image);
    if (prof_segment_at(&segments, function, PF_X | PF_R).spoiled)
        return;
    struct prof_frame_room room =
        prof_code_frame_room((const unsigned char *)function, unwinder->rule.distance);
    uintptr_t start = prof_unwinder_stack(unwinder) + room.least;
    uintptr_t word = 0;
    for (uintptr_t candidate = start;
         candidate - start < SEARCH_LIMIT &&
         prof_window_read(&unwinder->window, candidate + sizeof word, &word);
         candidate += sizeof word) {
        bool is_near = room.is_fixed && candidate - start < NEAR_SIZE;
        if (!is_frame_pointer(unwinder, candidate, word, is_near ? 0 : function))
            continue;
        unwinder->registers[PROF_REGISTER_FRAME] = candidate;
        unwinder->known |= 1U << PROF_REGISTER_FRAME;
        return;
    }
}
