/* Linked into a program, this starts XRay's flight recorder, which no variable alone does. */
#include <stdlib.h>

int __xray_log_select_mode(const char *mode);
int __xray_log_init_mode(const char *mode, const char *options);
int __xray_patch(void);

enum { REGISTRATION_OK = 0, LOG_INITIALIZED = 2, PATCHING_SUCCESS = 1 };

__attribute__((constructor, xray_never_instrument)) static void start_recorder(void)
{
    const char *options = "func_duration_threshold_us=0:no_file_flush=true";
    if (__xray_log_select_mode("xray-fdr") != REGISTRATION_OK ||
        __xray_log_init_mode("xray-fdr", options) != LOG_INITIALIZED ||
        __xray_patch() != PATCHING_SUCCESS)
        abort();
}
