#include "model/call_sites.h"

#include "model/profile.h"

#include <string.h>

static bool same_site(const struct call_site *left, const struct call_site *right)
{
    return left->caller == right->caller && left->callee == right->callee &&
           left->file == right->file && left->line == right->line;
}

void profile_add_call_site(struct profile *profile, struct call_site site)
{
    uint32_t hash = hash_pair((uint64_t)site.caller << 32 | site.callee,
                              (uintptr_t)site.file + ((uint64_t)site.line << 32));
    struct hash_search search = hash_search(&profile->call_site_index, hash);
    for (uint32_t number; (number = hash_next(&search));) {
        struct call_site *known = &profile->call_sites.items[number - 1];
        if (same_site(known, &site)) {
            known->calls += site.calls;
            known->incomplete |= site.incomplete;
            return;
        }
    }
    *LIST_APPEND(&profile->call_sites) = site;
    hash_insert(&profile->call_site_index, hash, (uint32_t)profile->call_sites.count);
}

bool profile_has_call_sites(const struct profile *profile)
{
    for (; profile; profile = profile->base)
        for (size_t i = 0; i < profile->processes.count; i++)
            if (!(profile->processes.items[i].recording & PROF_RECORDED_CALL_SITES))
                return false;
    return true;
}

uint32_t profile_add_indirect_caller(struct profile *profile)
{
    return profile_stand_in(profile, "indirect");
}

uint32_t profile_find_indirect_caller(const struct profile *profile)
{
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        if (function_is(function, FUNCTION_STAND_IN) &&
            strcmp(function->key.name, "<indirect>") == 0)
            return number;
    }
    return 0;
}
