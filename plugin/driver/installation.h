/* Where profcc's other parts are. They are found from its real path, so the tree can be moved. */
#ifndef PROF_DRIVER_INSTALLATION_H
#define PROF_DRIVER_INSTALLATION_H

#include <stdbool.h>

/* The absolute path of a part such as "lib/libprofrt.a". Ends profcc if the part is missing. */
const char *installation_part(const char *name);

/* Whether the plugin was built for any version of that compiler, such as "clang". */
bool installation_serves(const char *family);

#endif
