/* libmicrohttpd, opened only when it is needed: with the TLS libraries that it brings, loading it
 * takes longer than most reports do. */
#ifndef PROF_VIEWER_HTTP_H
#define PROF_VIEWER_HTTP_H

#include "base/message.h"

#include <microhttpd.h>

#define HTTP_FUNCTIONS(EACH)                                                                       \
    EACH(add_response_header)                                                                      \
    EACH(create_response_from_buffer)                                                              \
    EACH(destroy_response)                                                                         \
    EACH(lookup_connection_value)                                                                  \
    EACH(queue_response)                                                                           \
    EACH(start_daemon)                                                                             \
    EACH(stop_daemon)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name. */
#define HTTP_MEMBER(name) __typeof__(MHD_##name) *name;

/* Each member is the function of its name after "MHD_", once http_open has succeeded. */
extern struct http_library {
    HTTP_FUNCTIONS(HTTP_MEMBER)
} http;

bool http_open(struct error *error);

#endif
