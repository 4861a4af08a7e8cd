/* Starts, employs and ends workers as its input says, and answers with a line when that is done. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static struct worker {
    pid_t process;
    int channel;
} workers[8];

__attribute__((noinline)) void job(void)
{
    for (clock_t end = clock() + CLOCKS_PER_SEC / 100; clock() < end;)
        for (volatile int i = 0; i < 20000; i++)
            continue;
}

static void serve(int channel)
{
    char jobs = 0;
    do
        while (jobs-- > 0)
            job();
    while (write(channel, "", 1) == 1 && read(channel, &jobs, 1) == 1);
    _exit(0);
}

static void start(struct worker *worker)
{
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    *worker = (struct worker){fork(), ends[0]};
    if (!worker->process) {
        close(ends[0]);
        serve(ends[1]);
    }
    close(ends[1]);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts("ready");
    /* "start N", "end N", or "JOBS N". */
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        char *rest;
        char jobs = (char)strtol(line, &rest, 10);
        while (*rest != ' ')
            rest++;
        struct worker *worker = &workers[strtol(rest, NULL, 10)];
        if (*line == 's')
            start(worker);
        else if (*line == 'e' && kill(worker->process, SIGKILL) == 0)
            waitpid(worker->process, NULL, 0);
        else if (write(worker->channel, &jobs, 1) != 1)
            return 1;
        if (*line != 'e' && read(worker->channel, &jobs, 1) != 1)
            return 1;
        printf("%d\n", worker->process);
    }
}
