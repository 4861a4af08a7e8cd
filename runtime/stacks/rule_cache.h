/* The rules that were needed lately, shared by all threads. Async-signal-safe. */
#ifndef PROF_STACKS_RULE_CACHE_H
#define PROF_STACKS_RULE_CACHE_H

#include "core/image.h"
#include "stacks/rule.h"

static inline struct prof_segments prof_image_segments(const struct prof_image *image)
{
    return (struct prof_segments){image->headers, image->header_count, image->bias};
}

/* As prof_rule_find. */
void prof_rule_look_up(const struct prof_image *image, uintptr_t address, bool is_instruction,
                       struct prof_rule *rule);

#endif
