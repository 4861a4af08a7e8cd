/* PROFOPTS: what is accepted is in range, and what is refused is quoted from the text. */
#include "base/options.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_range(const struct prof_run_options *options)
{
    return options->rate <= 100000 && (options->tree || !options->alloc) &&
           options->flush_interval <= UINT64_C(1000000000000000) && options->snapshot_signal >= 0 &&
           options->snapshot_signal < NSIG && options->snapshot_signal != SIGKILL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct prof_run_options options;
    struct prof_option_error error;
    bool accepted = prof_run_options_parse(text, &options, &error);
    if (!is_in_range(&options))
        abort();
    if (!accepted &&
        (error.item < text || !error.item_length || error.item_length > strlen(error.item) ||
         !error.allowed || options.rate != 1000))
        abort();
    free(text);
    return 0;
}
