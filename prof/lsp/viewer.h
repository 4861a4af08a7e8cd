/* The viewer that lenses open. It is a child process, started at the first click. */
#ifndef PROF_LSP_VIEWER_H
#define PROF_LSP_VIEWER_H

#include "lsp/session.h"

/* If there is one. */
void stop_viewer(struct session *session);

#endif
