// What a program's only thread gives up, no thread of the runtime's keeps, and they go on working.
// REQUIRES: root, namespaces, primary
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: for way in capabilities user filter second-filter namespace; do                            \
// RUN:   every-mode --modes=wall --options=flush=60,live --calls 'leaf=2*10' ./plain ./profiled $way || exit 1; \
// RUN: done
// RUN: for way in capabilities second-filter; do                                                  \
// RUN:   PROFOPTS=flush=60 PROFTRACE='maximal=all,methods={leaf},output=calls.trc' ./profiled $way 3 && \
// RUN:   prof --trace calls.trc - > trace && test $(grep -c '> leaf' trace) = 20 || exit 1;       \
// RUN: done
#include "scenario.h"

#include <glob.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

enum { NOBODY = 65534 };

static void add_filter(int flags)
{
    struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
                                  BPF_JUMP(BPF_JMP | BPF_JEQ, flags ? SYS_reboot : SYS_acct, 0, 1),
                                  BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS),
                                  BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    REQUIRE(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &(struct sock_fprog){4, steps}) ==
            0);
}

static void keep_capabilities(unsigned set)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, getpid()};
    REQUIRE(syscall(SYS_capset, &header, (struct __user_cap_data_struct[2]){{set, set}}) == 0);
}

/* Returns how many threads there are. */
static size_t require_of_all_threads(const char *line)
{
    glob_t threads;
    REQUIRE(glob("/proc/self/task/*/status", 0, NULL, &threads) == 0);
    for (size_t index = 0; index < threads.gl_pathc; index++) {
        char text[4096] = "";
        int file = open(threads.gl_pathv[index], O_RDONLY);
        REQUIRE(read(file, text, sizeof text - 1) <= 0 || strstr(text, line));
        close(file);
    }
    return threads.gl_pathc;
}

int main(int argc, char **argv)
{
    char line[64] = "";
    call_leaf(10);
    if (SCENARIO("capabilities")) {
        /* libc aborts unless setgid has the same result in every thread. */
        REQUIRE(prctl(PR_SET_KEEPCAPS, 1) == 0 && setuid(NOBODY) == 0);
        keep_capabilities(1 << CAP_SETGID);
        REQUIRE(setgid(NOBODY) == 0);
        keep_capabilities(0);
        REQUIRE(setgid(0) == -1);
        strcpy(line, "CapPrm:\t0000000000000000");
    }
    if (SCENARIO("user")) {
        REQUIRE(syscall(SYS_setgid, NOBODY) == 0 && syscall(SYS_setuid, NOBODY) == 0);
        strcpy(line, "\t65534\nGid:\t65534");
    }
    if (SCENARIO("filter") || SCENARIO("second-filter")) {
        add_filter(0);
        if (SCENARIO("second-filter"))
            add_filter(SECCOMP_FILTER_FLAG_TSYNC);
        sprintf(line, "Seccomp_filters:\t%ld\n", status_number("Seccomp_filters:", 10));
    }
    /* This needs a process of one thread. */
    if (SCENARIO("namespace"))
        REQUIRE(unshare(CLONE_NEWUSER) == 0);
    size_t count = require_of_all_threads(line);
    REQUIRE(argc < 3 || count == (size_t)atoi(argv[2]));
    call_leaf(10);
    return 0;
}
