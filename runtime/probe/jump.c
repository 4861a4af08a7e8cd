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

const struct prof_body *prof_jump_reached(uintptr_t target)
{
    const struct prof_body *body = target ? prof_body_at((const unsigned char *)target) : NULL;
    if (body || !is_loaded(target, PROF_PROBE_SIZE, PF_X))
        return body;
    const uintptr_t *word = prof_plt_word(target);
    if (word && !is_loaded((uintptr_t)word, sizeof *word, 0))
        return NULL;
    uintptr_t callee = word ? *word : target;
    if (!is_loaded(callee, PROF_PROBE_SIZE, PF_X))
        return NULL;
    return prof_body_at(prof_after_preamble((const unsigned char *)callee));
}
