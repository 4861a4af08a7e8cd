#include "life/fork.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/discovery.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/recording.h"
#include "core/tallies.h"
#include "core/thread.h"
#include "life/empty_files.h"
#include "life/save.h"
#include "life/signals.h"
#include "sample/clock.h"

static PROF_THREAD_LOCAL bool was_blocked;
static PROF_THREAD_LOCAL bool under_way;

bool prof_fork_is_under_way(void)
{
    return under_way;
}

/* The kernel starts a fork over if a signal is pending, so one that takes longer than the time
 * between two samples would never end. */
void prof_fork_prepare(void)
{
    prof_thread_attach();
    uint64_t signal = prof_signal_bit(PROF_SAMPLE_SIGNAL);
    was_blocked = prof_change_mask(SIG_BLOCK, signal) & signal;
    under_way = true;
    prof_lock();
    prof_empty_files_fork_prepare();
    PROF_NOTIFY(fork_prepare, );
    prof_unlock();
}

static void end_fork(void)
{
    under_way = false;
    if (!was_blocked)
        prof_change_mask(SIG_UNBLOCK, prof_signal_bit(PROF_SAMPLE_SIGNAL));
    else
        prof_signals_note_mask(0, prof_signal_bit(PROF_SAMPLE_SIGNAL));
}

void prof_fork_parent(void)
{
    prof_lock();
    PROF_NOTIFY(fork_parent, );
    prof_unlock();
    end_fork();
}

void prof_fork_child(void)
{
    prof_lock_fork_child();
    prof_lock();
    prof_process_fork_child();
    prof_images_closing = prof_local.closing_depth;
    prof_losses_clear();
    prof_save_fork_child();
    prof_tallies_fork_child();
    prof_signals_fork_child();
    prof_signal_stacks_fork_child();
    prof_recording_reset_time();
    prof_threads_fork_child();
    PROF_NOTIFY(fork_child, );
    prof_unlock();
    end_fork();
}
