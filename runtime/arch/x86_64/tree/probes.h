/* The tree's fast paths. A port may do without. */
#ifndef PROF_ARCH_TREE_PROBES_H
#define PROF_ARCH_TREE_PROBES_H

void prof_tree_entry(void);
void prof_tree_lean_entry(void);
void prof_tree_source(void);
void prof_tree_direct_tail(void);
void prof_tree_simple_tail(void);

/* For prof_counter.fast_paths. */
/* clang-format off */
#define PROF_TREE_FAST_PATHS { \
    [PROF_TARGET_ENTRY] = prof_tree_entry, \
    [PROF_TARGET_LEAN_ENTRY] = prof_tree_lean_entry, \
    [PROF_TARGET_SOURCE] = prof_tree_source, \
    [PROF_TARGET_DIRECT_TAIL] = prof_tree_direct_tail, \
    [PROF_TARGET_SIMPLE_TAIL] = prof_tree_simple_tail, \
}
/* clang-format on */

#endif
