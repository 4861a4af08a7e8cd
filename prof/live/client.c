#include "live/client.h"

#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

static bool explain_failure(pid_t process, struct error *error)
{
    int cause = errno;
    if (cause == EAGAIN)
        return FAIL(error, "no answer in %d seconds; is it stopped?", PATIENCE_SECONDS);
    if (kill(process, 0) != 0 && errno == ESRCH)
        return FAIL(error, "there is no such process");
    if (cause == ECONNREFUSED)
        return FAIL(error, "it is not listening; build it with profcc and run it with "
                           "PROFOPTS=live");
    return FAIL(error, "the connection failed: %s", strerror(cause));
}

static bool connect_to(int connection, pid_t process, struct error *error)
{
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length =
        snprintf(address.sun_path + 1, sizeof address.sun_path - 1, PROF_LIVE_NAME_FORMAT, process);
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) != 0 ||
        setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
        connect(connection, (struct sockaddr *)&address, prof_live_address_size(length)) != 0 ||
        getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return explain_failure(process, error);
    if (peer.pid != process)
        return FAIL(error, "its socket is held by process %d of user %u", peer.pid, peer.uid);
    /* A process that root started may since have become another user. */
    if (peer.uid != geteuid() && geteuid() != 0)
        return FAIL(error, "it belongs to another user (%u)", peer.uid);
    return true;
}

static bool send_request(int connection, enum prof_live_command command, const char *text)
{
    struct prof_live_request request = {.version = PROF_LIVE_VERSION, .command = command};
    size_t size = strlen(text) + 1;
    memcpy(request.text, text, size);
    size += offsetof(struct prof_live_request, text);
    /* A process that refuses us hangs up without reading, and its reply says why. */
    return send(connection, &request, size, MSG_NOSIGNAL) >= 0 || errno == EPIPE ||
           errno == ECONNRESET;
}

static void open_files(const struct cmsghdr *header, FILE **files)
{
    if (!header || header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_RIGHTS)
        return;
    size_t count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    for (size_t i = 0; i < count && i < PROF_LIVE_FILE_COUNT; i++) {
        int descriptor;
        memcpy(&descriptor, CMSG_DATA(header) + i * sizeof descriptor, sizeof descriptor);
        files[i] = lseek(descriptor, 0, SEEK_SET) == 0 ? fdopen(descriptor, "r") : NULL;
        if (!files[i])
            close(descriptor);
    }
}

static ssize_t receive_reply(int connection, struct prof_live_reply *reply, FILE **files)
{
    union prof_live_control control;
    struct msghdr message = {
        .msg_iov = &(struct iovec){reply, sizeof *reply},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof control,
    };
    ssize_t size = recvmsg(connection, &message, MSG_CMSG_CLOEXEC);
    /* The kernel reports a hang-up with our request unread once, ahead of a waiting reply. */
    if (size < 0 && errno == ECONNRESET)
        size = recvmsg(connection, &message, MSG_CMSG_CLOEXEC);
    if (size > 0)
        open_files(CMSG_FIRSTHDR(&message), files);
    return size;
}

static void repeat_messages(FILE *messages)
{
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, messages) > 0) {
        line[strcspn(line, "\n")] = '\0';
        write_printable(stderr, line);
        fputc('\n', stderr);
    }
    free(line);
}

static bool judge_reply(const struct prof_live_reply *reply, struct error *error)
{
    if (reply->version != PROF_LIVE_VERSION)
        return FAIL(error, "it speaks version %u of the protocol, and this prof version %d",
                    reply->version, PROF_LIVE_VERSION);
    switch (reply->status) {
    case PROF_LIVE_DONE:
        return true;
    case PROF_LIVE_FAILED:
        return FAIL(error, "it could not do what was asked");
    case PROF_LIVE_REFUSED:
        return FAIL(error, "refused: it answers only the user who started it");
    case PROF_LIVE_NO_RESOURCES:
        return FAIL(error, "it has no memory or descriptors left to answer with");
    default:
        return FAIL(error, "it did not understand the request");
    }
}

static FILE *read_answer(int connection, pid_t process, struct error *error)
{
    struct prof_live_reply reply = {0};
    FILE *files[PROF_LIVE_FILE_COUNT] = {0};
    ssize_t size = receive_reply(connection, &reply, files);
    if (size < 0) {
        explain_failure(process, error);
        return NULL;
    }
    if (files[PROF_LIVE_MESSAGES]) {
        repeat_messages(files[PROF_LIVE_MESSAGES]);
        fclose(files[PROF_LIVE_MESSAGES]);
    }
    FILE *result = files[PROF_LIVE_RESULT];
    error_set(error, "%s", size ? "its answer is incomplete" : "it hung up without an answer");
    if (size == sizeof reply && judge_reply(&reply, error))
        return result;
    if (result)
        fclose(result);
    return NULL;
}

FILE *live_ask(pid_t process, enum prof_live_command command, const char *text, struct error *error)
{
    if (strlen(text) >= PROF_LIVE_TEXT_LIMIT) {
        error_set(error, "the options are longer than %d bytes", PROF_LIVE_TEXT_LIMIT - 1);
        return NULL;
    }
    int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (connection < 0) {
        explain_failure(process, error);
        return NULL;
    }
    FILE *result = NULL;
    if (connect_to(connection, process, error) &&
        (send_request(connection, command, text) || explain_failure(process, error)))
        result = read_answer(connection, process, error);
    close(connection);
    return result;
}

bool live_listens(pid_t process, struct error *error)
{
    int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (connection < 0)
        return explain_failure(process, error);
    bool listens = connect_to(connection, process, error);
    close(connection);
    return listens;
}
