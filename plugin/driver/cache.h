/* Keeps a compiler cache from serving objects that another plugin or compiler made. A cache looks
 * at the program that it runs and at libprofpass.so, but not at what lies behind either. */
#ifndef PROF_DRIVER_CACHE_H
#define PROF_DRIVER_CACHE_H

#include "driver/compiler.h"

/* For a cache that profcc runs: a plugin argument that has no effect, but changes with the plugin.
 */
const char *cache_plugin_argument(const struct compiler *compiler);

/* For a cache that runs profcc, if there is one: makes it preprocess every time, and puts into the
 * preprocessor's output a line marker that changes with the plugin and the compiler. */
void cache_add_marker(struct words *command, const struct compiler *compiler);

#endif
