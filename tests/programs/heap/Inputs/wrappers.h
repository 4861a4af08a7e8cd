#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void *far(size_t size);
void *with_header(size_t size);

#ifdef __cplusplus
}
#endif
