/* flush=SECONDS. It takes a thread, since a timer's signal would interrupt a program that waits. */
#include "base/message.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "life/save.h"

static void flush_regularly(struct prof_helper *helper)
{
    while (prof_helper_wait(helper, prof_process.options.flush_interval))
        prof_save_profile(PROF_ENDING_FLUSH, 0);
}

static struct prof_helper flusher = {.run = flush_regularly, .private_descriptors = true};

static void start_flushing(void)
{
    if (!prof_process.options.flush_interval || !prof_process.writes_profile)
        return;
    int error = prof_helper_start(&flusher);
    if (error)
        prof_message("cannot start the thread for flush=: %s", prof_error_text(error));
}

static void start(const struct prof_run_options *options)
{
    (void)options;
    start_flushing();
}

static void stop(void)
{
    prof_helper_stop(&flusher);
}

const struct prof_feature prof_flush_feature = {
    .start = start,
    .restart_helpers = start_flushing,
    .last_thread_end = stop,
};
