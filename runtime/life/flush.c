#include "life/flush.h"

#include "base/message.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "life/held_file.h"
#include "life/save.h"

static void flush_regularly(struct prof_helper *helper)
{
    while (prof_helper_wait(helper, prof_process.options.flush_interval))
        prof_save_profile(PROF_ENDING_FLUSH, 0);
}

static struct prof_helper flusher = {.run = flush_regularly};

void prof_flush_start(void)
{
    if (!prof_process.options.flush_interval || !prof_process.writes_profile)
        return;
    flusher.private_descriptors = prof_held_file() < 0;
    int error = prof_helper_start(&flusher);
    if (error)
        prof_message("cannot start the thread for flush=: %s", prof_error_text(error));
}

static void start(const struct prof_run_options *options)
{
    (void)options;
    prof_flush_start();
}

static void stop(void)
{
    prof_helper_stop(&flusher);
}

bool prof_flush_stop_if_apart(void)
{
    if (!flusher.running || !flusher.private_descriptors)
        return false;
    stop();
    return true;
}

const struct prof_feature prof_flush_feature = {
    .start = start,
    .restart_helpers = prof_flush_start,
    .last_thread_end = stop,
};
