/* The hooks on libc that every profiled process has. */
#ifndef PROF_LIFE_HOOKS_H
#define PROF_LIFE_HOOKS_H

#include "hooks/hook.h"

#include <signal.h>

/* life/CMakeLists.txt reads the names from here. */
/* clang-format off */
#define PROF_CORE_HOOKS(X)                                                                         \
    X(pthread_create) X(thrd_create) X(dlclose) X(_exit) X(_Exit) X(_Fork) X(daemon)               \
    X(execve) X(execv) X(execvp) X(execvpe) X(execl) X(execlp) X(execle) X(fexecve) X(execveat)    \
    X(sigaction) X(signal) X(bsd_signal) X(ssignal) X(sysv_signal) X(__sysv_signal)                \
    X(sigset) X(sigignore) X(siginterrupt) X(sigaltstack) X(sigprocmask) X(pthread_sigmask)        \
    X(sigwait) X(sigwaitinfo) X(sigtimedwait) X(signalfd)                                          \
    X(sigsuspend) X(pselect) X(ppoll) X(__ppoll_chk) X(epoll_pwait) X(epoll_pwait2)              \
    X(posix_spawn) X(posix_spawnp) X(system) X(popen) X(kill) X(raise) X(syscall)                  \
    X(setuid) X(seteuid) X(setreuid) X(setresuid) X(capset) X(unshare) X(setns) X(chroot) X(prctl) \
    X(close) X(close_range) X(closefrom) X(setrlimit) X(setrlimit64) X(mlockall) X(clone)       \
    X(prlimit) X(prlimit64) X(setfsuid) X(killpg) X(tgkill) X(sigqueue) X(pthread_kill)           \
    X(pthread_sigqueue) X(pidfd_send_signal) X(gsignal)
/* clang-format on */

#define PROF_DECLARE_HOOK(function) extern struct prof_hook prof_hook_##function;
PROF_CORE_HOOKS(PROF_DECLARE_HOOK)

/* The signals that the program believes this mask, the calling thread's, to block although it does
 * not. Async-signal-safe. */
uint64_t prof_mask_hides(uint64_t mask);

/* Treats the calling thread's mask, which libc may have set unseen, as if it had passed the hooks.
 * Returns the real mask. Async-signal-safe. */
uint64_t prof_mask_adopt(void);

/* If the signal with this context has ended a call such as sigsuspend, that call's mask, and
 * otherwise null. Async-signal-safe. */
const sigset_t *prof_mask_of_ended_wait(const ucontext_t *context);

#endif
