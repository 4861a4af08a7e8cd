/* handle() naps, and makes far more calls than a buffer holds. With an argument it then stays. */
#include <stdio.h>
#include <unistd.h>

#define APART __attribute__((noinline))

static volatile int sink;

APART void tiny(void)
{
    sink++;
}

APART void chatter(void)
{
    for (int i = 0; i < 50000; i++)
        tiny();
    sink++;
}

APART void nap(void)
{
    usleep(100000);
    sink++;
}

APART void stay(void)
{
    puts("staying");
    fflush(stdout);
    sink = getchar();
}

APART void handle(int request, int stays)
{
    nap();
    chatter();
    if (stays)
        stay();
    sink = request;
}

int main(int argc, char **argv)
{
    (void)argv;
    handle(42, argc > 1);
    return 0;
}
