/* The protocol's framing: header lines, an empty line, and as many bytes as Content-Length says. */
#ifndef PROF_LSP_TRANSPORT_H
#define PROF_LSP_TRANSPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

enum { MESSAGE_SIZE_LIMIT = 64 << 20 };

enum rpc_error {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMETERS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803,
};

/* The bytes that have come and are not used up. Empty when zeroed. */
struct inbox {
    char *bytes;
    size_t start, end, capacity;
    bool is_lost; /* after a header that was refused, until the next Content-Length */
};

struct delivery {
    json_t *message; /* the caller's; NULL if it was bad, and then the rest says why */
    enum rpc_error error;
    char why[200];
};

void inbox_add(struct inbox *inbox, const char *bytes, size_t size);

/* False if more bytes are needed. */
bool inbox_take(struct inbox *inbox, struct delivery *delivery);

void inbox_free(struct inbox *inbox);

/* Both take over the message. */
void send_text(FILE *out, char *message);
void send_message(FILE *out, json_t *message);

#endif
