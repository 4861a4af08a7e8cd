#include "model/locks.h"

#include "base/demangle.h"
#include "base/text.h"
#include "model/profile.h"

#include <inttypes.h>
#include <string.h>

static const char *const role_names[ROLE_COUNT] = {"<waiters>", "<holders>"};

/* A lock is no rival of a stand-in, nor of one of another kind at its address. */
static struct function_key key_of(struct profile *profile, enum lock_kind kind, char *name)
{
    return (struct function_key){profile->empty, pool_take(&profile->strings, name), profile->empty,
                                 kind + 1, FUNCTION_STAND_IN | FUNCTION_LOCK};
}

static char *name_of(const struct lock_place *place)
{
    if (!place->variable)
        return format_text("0x%" PRIx64, place->offset);
    if (!place->offset)
        return format_text("%s", place->variable);
    char *variable = demangle(place->variable);
    char *name = format_text("%s+%" PRIu64, variable, place->offset);
    free(variable);
    return name;
}

uint32_t profile_lock(struct profile *profile, enum lock_kind kind, const struct lock_place *place)
{
    struct function_key key = key_of(profile, kind, name_of(place));
    key.scope = profile_module(profile, place->module)->scope;
    if (place->file) {
        key.file = pool_add(&profile->strings, place->file);
        key.flags |= FUNCTION_STATIC;
    }
    uint32_t lock = profile_add_function(profile, &key);
    profile_function(profile, lock)->module = place->module;
    return lock;
}

uint32_t profile_nameless_locks(struct profile *profile, enum lock_kind kind)
{
    struct function_key key = key_of(profile, kind, format_text("(all without a name)"));
    return profile_add_function(profile, &key);
}

uint32_t profile_lock_root(struct profile *profile, uint32_t lock, enum lock_role role)
{
    uint32_t function = profile_stand_in(profile, role == ROLE_WAITER ? "waiters" : "holders");
    return tree_child(&profile->locks, tree_child(&profile->locks, TREE_ROOT, lock), function);
}

enum lock_role lock_role_of(const struct function *function)
{
    enum lock_role role = ROLE_WAITER;
    while (role < ROLE_COUNT && strcmp(function->key.name, role_names[role]) != 0)
        role++;
    return role;
}

enum lock_kind lock_kind_of(const struct function *lock)
{
    return (enum lock_kind)((lock->key.twin - 1) % LOCK_KIND_COUNT);
}

const char *lock_kind_name(enum lock_kind kind)
{
    static const char *const names[LOCK_KIND_COUNT] = {"mutex", "rwlock", "condition variable"};
    return names[kind];
}

bool lock_has_name(const struct function *lock)
{
    return *lock->key.name != '0' && *lock->key.name != '(';
}
