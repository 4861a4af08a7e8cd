#include "command/destination.h"

#include <errno.h>
#include <langinfo.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool writes_to_stdout(const struct request *request)
{
    return !request->output_path || strcmp(request->output_path, "-") == 0;
}

static void ask_terminal(struct output *output)
{
    output->unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!isatty(fileno(output->stream)))
        return;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    output->colour = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
    struct winsize size;
    if (ioctl(fileno(output->stream), TIOCGWINSZ, &size) == 0)
        output->width = size.ws_col;
}

bool open_destination(struct request *request)
{
    FILE *stream = writes_to_stdout(request) ? stdout : fopen(request->output_path, "we");
    if (!stream) {
        print_error("%s: %s", request->output_path, strerror(errno));
        return false;
    }
    request->output.stream = stream;
    ask_terminal(&request->output);
    return true;
}

bool close_destination(struct request *request)
{
    FILE *stream = request->output.stream;
    bool written = fflush(stream) == 0 && !ferror(stream);
    if (stream != stdout && fclose(stream) != 0)
        written = false;
    if (!written)
        print_error("cannot write %s: %s",
                    writes_to_stdout(request) ? "the report" : request->output_path,
                    strerror(errno));
    request->output.stream = NULL;
    return written;
}
