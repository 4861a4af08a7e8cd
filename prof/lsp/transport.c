#include "lsp/transport.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { HEADER_SIZE_LIMIT = 4096 };

static const char length_field[] = "Content-Length:";
enum { FIELD_SIZE = sizeof length_field - 1 };

void inbox_add(struct inbox *inbox, const char *bytes, size_t size)
{
    if (inbox->start) {
        memmove(inbox->bytes, inbox->bytes + inbox->start, inbox->end -= inbox->start);
        inbox->start = 0;
    }
    if (inbox->end + size >= inbox->capacity)
        inbox->bytes = reallocate(inbox->bytes, inbox->capacity = 2 * (inbox->end + size) + 1, 1);
    memcpy(inbox->bytes + inbox->end, bytes, size);
    inbox->end += size;
}

static size_t waiting(const struct inbox *inbox)
{
    return inbox->end - inbox->start;
}

static bool is_length_field(const char *text, size_t size)
{
    return size >= FIELD_SIZE && strncasecmp(text, length_field, FIELD_SIZE) == 0;
}

/* Gives whether the inbox is now at the start of a header. */
static bool skip_rubbish(struct inbox *inbox)
{
    while (inbox->is_lost && waiting(inbox) >= FIELD_SIZE)
        if (is_length_field(inbox->bytes + inbox->start, FIELD_SIZE))
            inbox->is_lost = false;
        else
            inbox->start++;
    while (!inbox->is_lost && waiting(inbox) && isspace((unsigned char)inbox->bytes[inbox->start]))
        inbox->start++;
    return !inbox->is_lost && waiting(inbox);
}

/* The text ends with a line feed. */
static bool read_length(const char *text, size_t *length)
{
    text += strspn(text, " \t");
    char *end = NULL;
    if (isdigit((unsigned char)*text))
        *length = strtoull(text, &end, 10);
    return end && end[strspn(end, " \t\r")] == '\n';
}

enum header { HEADER_PARTIAL, HEADER_DAMAGED, HEADER_WHOLE };

static enum header read_header(const struct inbox *inbox, size_t *size, size_t *length)
{
    const char *header = inbox->bytes + inbox->start;
    size_t limit = waiting(inbox) < HEADER_SIZE_LIMIT ? waiting(inbox) : HEADER_SIZE_LIMIT;
    bool has_length = false;
    for (const char *line = header, *end; (end = memchr(line, '\n', limit - (line - header)));
         line = end + 1) {
        *size = end + 1 - header;
        if (end - line <= (*line == '\r'))
            return has_length ? HEADER_WHOLE : HEADER_DAMAGED;
        if (!is_length_field(line, end - line))
            continue;
        has_length = read_length(line + FIELD_SIZE, length);
        if (!has_length)
            return HEADER_DAMAGED;
    }
    return limit == HEADER_SIZE_LIMIT ? HEADER_DAMAGED : HEADER_PARTIAL;
}

static bool refuse(struct delivery *delivery, enum rpc_error error, const char *why)
{
    delivery->error = error;
    snprintf(delivery->why, sizeof delivery->why, "%s", why);
    return true;
}

bool inbox_take(struct inbox *inbox, struct delivery *delivery)
{
    *delivery = (struct delivery){0};
    size_t header_size = 0;
    size_t length = 0;
    enum header header =
        skip_rubbish(inbox) ? read_header(inbox, &header_size, &length) : HEADER_PARTIAL;
    if (header == HEADER_PARTIAL)
        return false;
    if (header == HEADER_DAMAGED) {
        inbox->start++;
        inbox->is_lost = true;
        return refuse(delivery, RPC_PARSE_ERROR, "the header has no valid Content-Length");
    }
    if (length > MESSAGE_SIZE_LIMIT) {
        inbox->start += header_size;
        /* The length may be wrong, and then to wait for so much would be to hear no more. */
        inbox->is_lost = true;
        return refuse(delivery, RPC_INVALID_REQUEST, "the message is over the limit of 64 MiB");
    }
    if (waiting(inbox) < header_size + length)
        return false;
    json_error_t error;
    delivery->message = json_loadb(inbox->bytes + inbox->start + header_size, length,
                                   JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    inbox->start += header_size + length;
    return delivery->message || refuse(delivery, RPC_PARSE_ERROR, error.text);
}

void inbox_free(struct inbox *inbox)
{
    free(inbox->bytes);
}

void send_text(FILE *out, char *message)
{
    fprintf(out, "%s %zu\r\n\r\n%s", length_field, strlen(message), message);
    fflush(out);
    free(message);
}

void send_message(FILE *out, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    if (!text)
        out_of_memory();
    send_text(out, text);
    json_decref(message);
}
