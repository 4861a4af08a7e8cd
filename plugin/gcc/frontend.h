// What has to happen while C and C++ are parsed.
#ifndef PROF_PLUGIN_GCC_FRONTEND_H
#define PROF_PLUGIN_GCC_FRONTEND_H

#include "gcc/gcc.h"

namespace profpass {

// Defines the plugin's macro and adds its headers, as -D and -idirafter would.
void configure_preprocessor();

// The front ends merge, drop and evaluate some calls before any pass could count them.
void keep_calls_while_parsing(const char *plugin_name);

} // namespace profpass

#endif
