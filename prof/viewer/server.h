/* Serves the viewer on the loopback interface. */
#ifndef PROF_VIEWER_SERVER_H
#define PROF_VIEWER_SERVER_H

#include "base/message.h"

#include <stdint.h>

struct server_source {
    /* Gives the page's data as viewer/data.h does, or NULL. Calls never overlap. */
    char *(*load)(void *context);
    void *context;
};

/* Loads the data, prints the address, and serves until SIGINT or SIGTERM. Port 0 is any free one.
 * Prints its own errors. */
enum status serve_viewer(uint16_t port, struct server_source source);

#endif
