/* What prof asks of running processes. Problems are printed as they are met. */
#ifndef PROF_LIVE_CONTROL_H
#define PROF_LIVE_CONTROL_H

#include "read/load.h"

#include <sys/types.h>

enum live_action_kind { LIVE_SET, LIVE_SNAPSHOT, LIVE_SNAP };

struct live_action {
    enum live_action_kind kind;
    const char *name;     /* of its option */
    const char *argument; /* or NULL */
};

struct live_request {
    pid_t process; /* or 0 */
    LIST(struct live_action) actions;
};

/* Adds the profiles as they are now. */
void live_add_processes(struct loader *loader, const struct live_request *request);

/* Takes the actions in order, up to the first that fails. */
bool live_carry_out(const struct live_request *request);

#endif
