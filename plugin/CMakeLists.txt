set(PROFPASS_CLANG_VERSIONS "14;15;16;17;18;19;20;21;22" CACHE STRING
    "The versions of Clang to build the plugin for, where their headers are installed")
set(PROFPASS_GCC_VERSIONS "11;12;13;14" CACHE STRING
    "The versions of GCC to build the plugin for, where their headers are installed")

profpass_add_subdirectories(common loader clang gcc driver)
