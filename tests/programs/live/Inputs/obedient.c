/* Does what each line of its input says, and answers with a line. */
#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int sink;

__attribute__((noinline)) void leaf(void)
{
    sink++;
}

__attribute__((noinline)) void work(void)
{
    for (int i = 0; i < 10; i++)
        leaf();
}

static int count_descriptors(void)
{
    int count = 0;
    DIR *directory = opendir("/proc/self/fd");
    while (readdir(directory))
        count++;
    closedir(directory);
    return count;
}

/* The child takes over the conversation until it is told to exit. */
static int fork_and_wait(void)
{
    int status = 0;
    if (fork() == 0)
        return getpid();
    wait(&status);
    return status;
}

static int obey(const char *line, char **argv)
{
    if (strcmp(line, "work\n") == 0)
        work();
    else if (strcmp(line, "descriptors\n") == 0)
        return count_descriptors();
    else if (strcmp(line, "close\n") == 0)
        closefrom(3);
    else if (strcmp(line, "fork\n") == 0)
        return fork_and_wait();
    else if (strcmp(line, "exec\n") == 0)
        return execv(argv[0], argv);
    else if (strcmp(line, "setuid\n") == 0)
        return setuid(getuid());
    else if (strcmp(line, "pthread_exit\n") == 0)
        pthread_exit(NULL);
    else
        exit(0);
    return 0;
}

int main(int argc, char **argv)
{
    (void)argc;
    char line[32];
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts("ready");
    while (fgets(line, sizeof line, stdin))
        printf("%d\n", obey(line, argv));
}
