/* The locks that threads waited for. profile.locks is a tree, so that whatever sums, subtracts or
 * folds trees does so for locks too:
 *
 *     a lock, which is a FUNCTION_LOCK
 *         <waiters>, then stacks with the time that they waited
 *         <holders>, then stacks with the time that others waited meanwhile
 *
 * So only the totals of the second level and below mean anything. */
#ifndef PROF_MODEL_LOCKS_H
#define PROF_MODEL_LOCKS_H

#include "model/function.h"

/* Merged profiles store these values. */
enum lock_kind { LOCK_MUTEX, LOCK_RWLOCK, LOCK_CONDITION, LOCK_KIND_COUNT };

enum lock_role { ROLE_WAITER, ROLE_HOLDER, ROLE_COUNT };

/* Strings are copied. */
struct lock_place {
    uint32_t module;
    const char *variable; /* the linkage name; NULL if the lock lies in none */
    const char *file;     /* if that is static; else NULL */
    uint64_t offset;      /* in the variable; without one, the address */
};

/* Finds or adds the lock's function. */
uint32_t profile_lock(struct profile *profile, enum lock_kind kind, const struct lock_place *place);

/* The one that stands for all nameless locks of the kind, whose addresses differ from run to run.
 */
uint32_t profile_nameless_locks(struct profile *profile, enum lock_kind kind);

/* Finds or adds the node of profile.locks that the stacks hang from. */
uint32_t profile_lock_root(struct profile *profile, uint32_t lock, enum lock_role role);

/* Of a function on the second level; ROLE_COUNT for any other. */
enum lock_role lock_role_of(const struct function *function);

enum lock_kind lock_kind_of(const struct function *lock);
const char *lock_kind_name(enum lock_kind kind);

/* Without one, profile_demangled_name gives its address. */
bool lock_has_name(const struct function *lock);

#endif
