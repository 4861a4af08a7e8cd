/* The profiles of running processes. All are taken before any is read, so that they are of nearly
 * one moment. Problems are printed as they are met. */
#ifndef PROF_LIVE_SNAPSHOTS_H
#define PROF_LIVE_SNAPSHOTS_H

#include "live/request.h"
#include "read/load.h"

struct snapshot {
    pid_t process;
    char *bytes;
    size_t size;
};

/* Empty when zeroed. */
struct snapshots {
    LIST(struct snapshot) taken;
    bool failed; /* a process that the user named could not be read */
};

/* With an interval, this takes `earlier`, waits, and takes `now` of those that are there then. */
void take_snapshots(const struct live_request *request, struct snapshots *earlier,
                    struct snapshots *now);
void load_snapshots(struct loader *loader, const struct snapshots *snapshots);
void snapshots_free(struct snapshots *snapshots);

#endif
