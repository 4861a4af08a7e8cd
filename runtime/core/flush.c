#include "core/flush.h"

#include "core/helper.h"
#include "core/message.h"
#include "core/process.h"
#include "core/save.h"

static void flush_regularly(struct prof_helper *helper)
{
    while (prof_helper_wait(helper, prof_process.options.flush_interval))
        prof_save_profile(PROF_ENDING_FLUSH, 0);
}

static struct prof_helper flusher = {.run = flush_regularly, .private_descriptors = true};

void prof_flush_start(void)
{
    if (!prof_process.options.flush_interval || !prof_process.writes_profile)
        return;
    int error = prof_helper_start(&flusher);
    if (error)
        prof_message("cannot start the thread for flush=: %s", prof_error_text(error));
}

void prof_flush_stop(void)
{
    prof_helper_stop(&flusher);
}
