#include "life/sanitizers.h"

#include "life/save.h"

void set_death_callback(void (*callback)(void)) __asm__("__sanitizer_set_death_callback")
    __attribute__((weak));

void prof_sanitizers_start(void)
{
    if (set_death_callback)
        set_death_callback(prof_finish_at_exit);
}

void prof_sanitizers_expect_exit(void)
{
    if (set_death_callback)
        prof_save_profile(PROF_ENDING_EXIT, 0);
}
