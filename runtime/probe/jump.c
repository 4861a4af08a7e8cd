#include "probe/jump.h"

#include "abi/profile.h"
#include "probe/sections.h"

const struct prof_body *prof_jump_callee(uintptr_t target)
{
    const uintptr_t *word = target ? prof_plt_word(target) : NULL;
    if (word)
        target = *word;
    return target ? prof_body_at(prof_after_preamble((const unsigned char *)target)) : NULL;
}

/* Whether the bytes are in a module that cannot be unloaded without the runtime's knowledge. */
static bool is_loaded(uintptr_t address, size_t size, unsigned flags)
{
    const struct prof_image *image = prof_image_at(address);
    return image && (image->module || image->flags & PROF_MODULE_PROGRAM) &&
           prof_segment_holding(image, address, size, PF_R | flags);
}

bool prof_jump_led_to(uintptr_t target, const struct prof_body *body)
{
    if (target + PROF_PROBE_SIZE == body->key)
        return true;
    if (!is_loaded(target, PROF_PROBE_SIZE, PF_X))
        return false;
    const uintptr_t *word = prof_plt_word(target);
    if (word && !is_loaded((uintptr_t)word, sizeof *word, 0))
        return false;
    uintptr_t callee = word ? *word : target;
    return is_loaded(callee, PROF_PROBE_SIZE, PF_X) &&
           prof_body_at(prof_after_preamble((const unsigned char *)callee)) == body;
}
