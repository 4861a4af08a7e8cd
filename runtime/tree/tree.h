/* What the call tree offers to other parts of the runtime. */
#ifndef PROF_TREE_TREE_H
#define PROF_TREE_TREE_H

#include <stdbool.h>

/* Starts or stops recording the tree while threads run. What was recorded stays in later profiles.
 * Calls that began while it was off are not counted, but their callees are in their right place.
 * Returns null, or why it cannot. Not async-signal-safe; call it without the lock. */
const char *prof_tree_switch(bool on);

/* Call before any function is traced, if prof_tree_switch may be called later. Probes then lead
 * to the tree first, which makes tracing slower. Call it without the lock. */
void prof_tree_keep_possible(void);

#endif
