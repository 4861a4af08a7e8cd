/* ROW(function, "type", statements): they allocate one block, of that type. See check-types. */
#include "../../flow/Inputs/flow.h"

static void *volatile kept;

#ifdef __cplusplus
#define ROW_LINKAGE extern "C"
#else
#define ROW_LINKAGE
#endif

#define ROW(name, type, ...)                                                                       \
    ROW_LINKAGE __attribute__((constructor)) KEPT void row_##name(void)                            \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
        __asm__ volatile("");                                                                      \
    }                                                                                              \
    extern int row_has_ended
