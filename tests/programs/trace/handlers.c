// A handler that traces may interrupt an event at any instruction, and may never return to it. The
// trap flag delivers a signal after each one.
// RUN: %fresh && profcc -O2 %s -o app
// RUN: export PROFTRACE='maximal={mt,app},methods={work,in_handler},output=t,buffers=4k'
// RUN: ./app return > counts && prof --trace t - | expect-events --nested=whole --counts \
// RUN:     "> in_handler=$(cat counts)" '> work=3' -- '- text 42 kept whole=3'
// RUN: ./app leave > counts && prof --trace t - | expect-events --counts \
// RUN:     "> in_handler=$(cat counts)" -- '- text 43 kept whole=1'
// RUN: prof --trace t - | not grep -vE ' (. work|. in_handler|- text 4[23] kept whole)$'

#define _GNU_SOURCE
#include <proftrace.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <ucontext.h>

enum { TRAP_FLAG = 0x100, LEAVING_POINTS = 250 };

static sigjmp_buf escape;
static volatile long handled, steps_left;

__attribute__((noinline)) void in_handler(void)
{
    handled++;
}

__attribute__((noinline)) void work(int value)
{
    PROFTRACE(app, 1, event, "text %d %s", value, "kept whole");
    __asm__ volatile("");
}

/* A trap is fatal while signals are blocked, so stepping ends where the runtime blocks them. */
static int is_about_to_block(const greg_t *registers)
{
    return *(const unsigned short *)registers[REG_RIP] == 0x050f &&
           registers[REG_RAX] == SYS_rt_sigprocmask;
}

static void on_trap(int signal, siginfo_t *information, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    in_handler();
    if (is_about_to_block(registers))
        registers[REG_EFL] &= ~TRAP_FLAG;
    if (--steps_left == 0)
        siglongjmp(escape, 1);
}

__attribute__((noinline)) static void step_through_work(void)
{
    __asm__ volatile("pushf; orl %0, (%%rsp); popf" : : "i"(TRAP_FLAG) : "memory");
    work(42);
    __asm__ volatile("pushf; andl %0, (%%rsp); popf" : : "i"(~TRAP_FLAG) : "memory");
}

int main(int argc, char **argv)
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, 0);
    work(42);
    if (*argv[1] == 'r') {
        step_through_work();
        step_through_work();
    } else {
        for (volatile int point = 1; point < LEAVING_POINTS; point += 1 + point / 60) {
            steps_left = point;
            if (!sigsetjmp(escape, 1))
                step_through_work();
        }
        work(43);
    }
    printf("%ld\n", handled);
    return handled < 100;
}
