/* PROFOPTS=live: a helper thread that waits for `prof --pid`.
 *
 * The thread has a descriptor table of its own. So the program can neither see nor close its
 * socket, children do not inherit it, and it works when the program has no descriptors left. */
#include "abi/live.h"
#include "arch/system.h"
#include "base/message.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "live/answer.h"

#include <linux/close_range.h>
#include <linux/futex.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    BACKLOG = 64,
    /* Clients that have connected but not yet asked. One more pushes out the oldest. */
    WAITING_LIMIT = 32,
    /* Other threads cannot reach our descriptors to wake us, so we look for the order to stop. */
    STOP_CHECK_NANOSECONDS = 250000000,
    STARTING = 1,
};

/* The listening socket comes first, then the clients from the oldest. */
struct sockets {
    struct pollfd items[1 + WAITING_LIMIT];
    int count;
};

/* Whoever started the program. It is not the user that a server drops its privileges to, who could
 * otherwise read what the server learnt as root. */
static uid_t owner;

/* STARTING, then 0 or a negated errno. */
static _Atomic int start_result;

static long take_own_descriptors(void)
{
    /* The helper has tried this already, but does not insist on it as we must. */
    long error = PROF_SYSTEM(close_range, 0, ~0U, CLOSE_RANGE_UNSHARE);
    if (error)
        return error;
    /* Nothing meant for a standard stream may reach a socket. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        long filler = PROF_SYSTEM(memfd_create, "profpass", MFD_CLOEXEC);
        if (filler < 0)
            return filler;
    }
    return 0;
}

/* Gives the socket or a negated errno. The thread's end closes whatever is left open. */
static long open_socket(void)
{
    long error = take_own_descriptors();
    if (error)
        return error;
    long listener = PROF_SYSTEM(socket, AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return listener;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = prof_format(address.sun_path + 1, sizeof address.sun_path - 1,
                                PROF_LIVE_NAME_FORMAT, (int)PROF_SYSTEM(getpid));
    error = PROF_SYSTEM(bind, listener, &address, prof_live_address_size(length));
    if (!error)
        error = PROF_SYSTEM(listen, listener, BACKLOG);
    return error ? error : listener;
}

static void hang_up(struct sockets *sockets, int index)
{
    PROF_SYSTEM(close, sockets->items[index].fd);
    sockets->count--;
    prof_copy(&sockets->items[index], &sockets->items[index + 1],
              (size_t)(sockets->count - index) * sizeof(struct pollfd));
}

static bool is_owner(int connection)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return PROF_SYSTEM(getsockopt, connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == owner;
}

/* Returns whether a client that may be served came in. */
static bool admit(struct sockets *sockets)
{
    int connection =
        (int)PROF_SYSTEM(accept4, sockets->items[0].fd, 0, 0, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection < 0)
        return false;
    if (!is_owner(connection)) {
        prof_live_refuse(connection);
        PROF_SYSTEM(close, connection);
        return false;
    }
    if (sockets->count == 1 + WAITING_LIMIT)
        hang_up(sockets, 1);
    sockets->items[sockets->count++] = (struct pollfd){.fd = connection, .events = POLLIN};
    return true;
}

/* Returns false after a failure or a refusal. */
static bool serve_once(struct sockets *sockets)
{
    struct timespec timeout = prof_timespec(STOP_CHECK_NANOSECONDS);
    if (PROF_SYSTEM(ppoll, sockets->items, sockets->count, &timeout) < 0)
        return false;
    for (int i = sockets->count - 1; i > 0; i--) {
        if (!sockets->items[i].revents)
            continue;
        prof_live_answer(sockets->items[i].fd);
        hang_up(sockets, i);
    }
    return !sockets->items[0].revents || admit(sockets);
}

static void run(struct prof_helper *helper)
{
    long listener = open_socket();
    start_result = listener < 0 ? (int)listener : 0;
    PROF_SYSTEM(futex, &start_result, FUTEX_WAKE_PRIVATE, 1);
    if (listener < 0)
        return;
    struct sockets sockets = {.items = {{.fd = (int)listener, .events = POLLIN}}, .count = 1};
    /* The pause keeps strangers, or a lasting error, from making this thread spin. */
    while (prof_helper_wait(helper, serve_once(&sockets) ? 0 : PROF_SECOND / 100))
        continue;
}

static struct prof_helper helper = {.run = run, .private_descriptors = true};

/* Waits for the thread, so that the socket is there once the program runs, and so that a failure
 * is reported by a thread that has the program's standard error. */
static void start_listening(void)
{
    if (!prof_process.options.live)
        return;
    start_result = STARTING;
    int error = prof_helper_start(&helper);
    while (!error && start_result == STARTING)
        PROF_SYSTEM(futex, &start_result, FUTEX_WAIT_PRIVATE, STARTING, 0);
    if (!error)
        error = start_result;
    if (error)
        prof_message("PROFOPTS=live: cannot listen for prof --pid: %s", prof_error_text(error));
}

static void start(const struct prof_run_options *options)
{
    (void)options;
    owner = (uid_t)PROF_SYSTEM(geteuid);
    start_listening();
}

static void stop(void)
{
    prof_helper_stop(&helper);
}

const struct prof_feature prof_live_feature = {
    .start = start,
    .restart_helpers = start_listening,
    .last_thread_end = stop,
};
