#include "command/options.h"
#include "command/tasks.h"

#include <locale.h>
#include <malloc.h>

enum { LARGE_BLOCK_SIZE = 1 << 20 };

static enum status run(struct request *request, bool is_one_option)
{
    if (request->version)
        fputs("prof (profpass) " PROFPASS_VERSION "\n", stderr);
    if (request->help)
        write_help(stdout);
    /* As in System V, -V goes with a report; but alone it should not need a profile. */
    if (request->help || (request->version && is_one_option))
        return STATUS_DONE;
    if (!request_settle(request))
        return STATUS_BAD_USAGE;
    if (request->live.actions.count)
        return control_processes(request);
    if (request->query.view & TRACE_VIEWS)
        return show_trace(request);
    if (request->serves_editor)
        return serve_to_editor(request);
    return request->serves ? serve_report(request) : run_report(request);
}

int main(int argc, char **argv)
{
    /* Only the character set follows the locale: numbers and sorting are for scripts too. */
    setlocale(LC_CTYPE, "");
    /* Left alone, glibc raises this, and then keeps the memory of each tree that is freed. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_SIZE);
    struct request request;
    enum status status =
        request_parse(&request, argc, argv) ? run(&request, argc == 2) : STATUS_BAD_USAGE;
    request_free(&request);
    return (int)status;
}
