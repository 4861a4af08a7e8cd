/* Serves the viewer on the loopback interface. */
#ifndef PROF_VIEWER_SERVER_H
#define PROF_VIEWER_SERVER_H

#include "base/message.h"
#include "viewer/loads.h"

/* Loads the data, prints the address, and serves until SIGINT or SIGTERM. Port 0 is any free one.
 * Prints its own errors. */
enum status serve_viewer(uint16_t port, struct server_source source);

#endif
