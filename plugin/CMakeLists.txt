set(PROFPASS_CLANG_VERSIONS "14;15;16;17;18;19;20;21;22" CACHE STRING
    "The versions of Clang to build the plugin for, where their headers are installed")
set(PROFPASS_GCC_VERSIONS "11;12;13;14" CACHE STRING
    "The versions of GCC to build the plugin for, where their headers are installed")

# All that depends on the processor: see common/snippets.h, and target.h of each plugin.
set(prof_plugin_arch ${CMAKE_CURRENT_SOURCE_DIR}/arch/${CMAKE_SYSTEM_PROCESSOR})

profpass_add_subdirectories(common loader clang gcc driver)
