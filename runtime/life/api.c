#include "life/api.h"

#include "base/lock.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/recording.h"
#include "life/save.h"
#include "sample/samples.h"

#pragma GCC visibility push(default)
#include <mon.h>
#pragma GCC visibility pop

static prof_code table[PROF_API_COUNT];

static long refuse(void)
{
    return -1;
}

static void set_recording(void *recording)
{
    if (*(bool *)recording)
        prof_save_again_later();
    prof_recording_set(*(bool *)recording);
}

void moncontrol(int mode)
{
    if (prof_process_is_own())
        prof_run_locked(set_recording, &(bool){mode != 0});
}

// NOLINTNEXTLINE(readability-non-const-parameter): System V fixed the signature.
void monitor(int (*lowpc)(void), int (*highpc)(void), WORD *buffer, size_t bufsize, size_t nfunc)
{
    (void)buffer;
    (void)bufsize;
    (void)nfunc;
    if (!prof_process_is_own())
        return;
    prof_lock();
    moncontrol(lowpc != NULL);
    if (lowpc) {
        prof_samples_restart((uintptr_t)lowpc, (uintptr_t)highpc);
        prof_recording_reset_time();
    } else {
        prof_save_profile(PROF_ENDING_MONITOR, 0);
    }
    prof_unlock();
}

int prof_snapshot(const char *name)
{
    return prof_save_snapshot(name) == 0 ? 0 : -1;
}

void prof_api_provide(enum prof_api_entry entry, prof_code function)
{
    table[entry] = function;
}

void prof_api_start(void)
{
    for (size_t entry = 0; entry < PROF_API_COUNT; entry++)
        table[entry] = (prof_code)refuse;
    prof_api_provide(PROF_API_prof_monitor, (prof_code)monitor);
    prof_api_provide(PROF_API_moncontrol, (prof_code)moncontrol);
    prof_api_provide(PROF_API_prof_snapshot, (prof_code)prof_snapshot);
}

const prof_code *prof_api_table(void)
{
    return table;
}
