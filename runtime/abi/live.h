/* How `prof --pid` talks to a process that runs with PROFOPTS=live.
 *
 * The process listens on a SOCK_SEQPACKET socket in the abstract namespace, which leaves no file
 * behind. Anyone can connect to such a socket or take its name, so each side checks the other's
 * credentials. A connection carries one request and one reply. Results come as descriptors of files
 * in memory, so the process never waits for a client to read. */
#ifndef PROF_ABI_LIVE_H
#define PROF_ABI_LIVE_H

#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/un.h>

/* The socket's name, after its leading zero byte. It is given the pid. */
#define PROF_LIVE_NAME_FORMAT "profpass.%d"

enum { PROF_LIVE_VERSION = 1, PROF_LIVE_TEXT_LIMIT = 16384 };

enum prof_live_command {
    PROF_LIVE_PROFILE = 1,  /* the result is a profile */
    PROF_LIVE_SNAPSHOT = 2, /* writes mon.out.PID.snapN; the result is its path */
    PROF_LIVE_TRACE = 3,    /* the text is options as in PROFTRACE */
    PROF_LIVE_SNAP = 4,     /* writes the trace buffers */
    PROF_LIVE_TREE_ON = 5,
    PROF_LIVE_TREE_OFF = 6,
    PROF_LIVE_BUFFERS = 16, /* the result is a trace of them */
    PROF_LIVE_CLOCK = 17,   /* the text of these two is one item as in PROFOPTS */
    PROF_LIVE_RATE = 18,
    PROF_LIVE_HEAP_ON = 19, /* likewise */
    PROF_LIVE_HEAP_OFF = 20,
};

/* Sent up to and including the zero that ends the text. */
struct prof_live_request {
    uint32_t version;
    uint32_t command;
    char text[PROF_LIVE_TEXT_LIMIT];
};

enum prof_live_status {
    PROF_LIVE_DONE = 0,
    PROF_LIVE_FAILED = 1,  /* the messages say why */
    PROF_LIVE_REFUSED = 2, /* another user asked */
    PROF_LIVE_NOT_UNDERSTOOD = 3,
    PROF_LIVE_NO_RESOURCES = 4,
};

/* DONE and FAILED come with the files of enum prof_live_file. */
struct prof_live_reply {
    uint32_t version;
    uint32_t status;
};

enum prof_live_file { PROF_LIVE_MESSAGES, PROF_LIVE_RESULT, PROF_LIVE_FILE_COUNT };

/* Room for a reply's descriptors. */
union prof_live_control {
    char bytes[CMSG_SPACE(PROF_LIVE_FILE_COUNT * sizeof(int))];
    struct cmsghdr alignment;
};

static inline socklen_t prof_live_address_size(size_t name_length)
{
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + name_length);
}

#endif
