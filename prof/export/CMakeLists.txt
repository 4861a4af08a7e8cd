# The formats of other tools.
pkg_check_modules(protobuf_c REQUIRED IMPORTED_TARGET GLOBAL libprotobuf-c)
find_program(PROFPASS_PROTOC_C protoc-c REQUIRED)
add_custom_command(OUTPUT pprof.pb-c.c pprof.pb-c.h
  COMMAND ${PROFPASS_PROTOC_C} -I${CMAKE_CURRENT_SOURCE_DIR} --c_out=. pprof.proto
  DEPENDS pprof.proto VERBATIM)

add_library(prof_export STATIC callgrind.c flame.c folded.c gmon.c pprof.c stacks.c pprof.pb-c.c)
target_include_directories(prof_export SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(prof_export PUBLIC prof_reader PkgConfig::protobuf_c)
