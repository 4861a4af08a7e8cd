// A forked child keeps the program's descriptors, even those of the file that the trace goes to.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && PROFTRACE='maximal=all' ./a.out < /dev/null
#include <fcntl.h>
#include <proftrace.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    /* It returns once the writer has opened the file. */
    if (proftrace_set("output=/dev/null") != 0)
        return 1;
    if (fork() == 0)
        return fcntl(STDIN_FILENO, F_GETFD) < 0;
    int status = 1;
    wait(&status);
    return status != 0;
}
