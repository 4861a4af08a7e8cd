cmake_minimum_required(VERSION 3.20)
project(profpass VERSION 0.1.0 LANGUAGES C CXX ASM
        DESCRIPTION "Profiler and tracer for C and C++ on Linux")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Settings)

profpass_add_subdirectories(plugin runtime mark prof docs cmake)

option(PROFPASS_TESTS "Build the tests, which need Check" OFF)
if(PROFPASS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
