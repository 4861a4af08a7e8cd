/* Runs a program that is killed for any system call outside CALLS. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ANSWER(number, verdict)                                                                    \
    BPF_JUMP(BPF_JMP | BPF_JEQ, number, 0, 1), BPF_STMT(BPF_RET, verdict),
#define ALLOW(name) ANSWER(SYS_##name, SECCOMP_RET_ALLOW)

int main(int argc, char **argv)
{
    /* Docker answers clone3 so, and libc then uses clone. */
    struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
                                  ANSWER(SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS)
                                      CALLS BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS)};
    struct sock_fprog program = {sizeof steps / sizeof *steps, steps};
    if (argc < 2 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
        return 98;
    execvp(argv[1], argv + 1);
    return 99;
}
