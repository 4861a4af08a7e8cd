// Where in GCC's pipeline each step of the plugin runs.
#ifndef PROF_PLUGIN_GCC_PIPELINE_H
#define PROF_PLUGIN_GCC_PIPELINE_H

namespace profpass {

void register_passes(const char *plugin_name);

} // namespace profpass

#endif
