/* Stands for the reader's own program in the manual's examples, and has the functions that they
 * name. As "server" it runs until it is ended. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *volatile kept;

void log_value(void)
{
    free(kept);
    kept = malloc(8);
}

void parse_space(void)
{
}

void parse_value(void)
{
    parse_space();
    log_value();
}

void parse(int depth)
{
    parse_value();
    if (depth)
        parse(depth - 1);
}

void on_error(void)
{
}

void handle_request(void)
{
    parse(2);
}

int main(int argc, char **argv)
{
    for (; strstr(argv[0], "server"); usleep(1000))
        handle_request();
    parse(3);
    on_error();
}
