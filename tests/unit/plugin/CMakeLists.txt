profpass_unit_test(plugin_flow SOURCES flow.c LIBRARIES prof_plugin_common)
profpass_unit_test(plugin_options SOURCES options.c LIBRARIES prof_plugin_common)
