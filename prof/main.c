#include "command/extension.h"

#include <locale.h>
#include <malloc.h>

enum { LARGE_BLOCK_SIZE = 1 << 20 };

static enum status run(struct request *request)
{
    if (request->answer)
        return request->answer(request);
    if (request->command)
        return request->command(request);
    return request->format->command ? request->format->command(request) : run_report(request);
}

int main(int argc, char **argv)
{
    /* Only the character set follows the locale: numbers and sorting are for scripts too. */
    setlocale(LC_CTYPE, "");
    /* Left alone, glibc raises this, and then keeps the memory of each tree that is freed. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_SIZE);
    struct request request;
    enum status status = request_parse(&request, argc, argv) ? run(&request) : STATUS_BAD_USAGE;
    request_free(&request);
    return (int)status;
}
