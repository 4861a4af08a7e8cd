/* Included in each file of a program, this starts XRay's flight recorder if RECORD is set, which no
 * variable of XRay's own does. */
#ifdef __cplusplus
#define C_LINKAGE extern "C"
#else
#define C_LINKAGE extern
#endif

C_LINKAGE int __xray_log_select_mode(const char *mode);
C_LINKAGE int __xray_log_init_mode(const char *mode, const char *options);
C_LINKAGE int __xray_patch(void);
C_LINKAGE char *recorder_variable(const char *name) __asm__("getenv");

__attribute__((weak)) int recorder_started;

__attribute__((constructor, xray_never_instrument)) static void start_recorder(void)
{
    enum { REGISTRATION_OK = 0, LOG_INITIALIZED = 2, PATCHING_SUCCESS = 1 };
    const char *options = "func_duration_threshold_us=0:no_file_flush=true";
    if (!recorder_variable("RECORD") || recorder_started++)
        return;
    if (__xray_log_select_mode("xray-fdr") != REGISTRATION_OK ||
        __xray_log_init_mode("xray-fdr", options) != LOG_INITIALIZED ||
        __xray_patch() != PATCHING_SUCCESS)
        __builtin_trap();
}
