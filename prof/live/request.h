/* What the user asks of running processes. */
#ifndef PROF_LIVE_REQUEST_H
#define PROF_LIVE_REQUEST_H

#include "live/family.h"

#include <stdint.h>

enum live_action_kind { LIVE_SET, LIVE_SNAPSHOT, LIVE_SNAP };

struct live_action {
    enum live_action_kind kind;
    const char *name;     /* of its option */
    const char *argument; /* or NULL */
};

struct live_request {
    pid_list processes;
    bool children;    /* their descendants too */
    int64_t interval; /* of --for, in nanoseconds; or 0 */
    LIST(struct live_action) actions;
};

#endif
