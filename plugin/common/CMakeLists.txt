add_library(prof_plugin_common STATIC
  allocators.c calls.c counts.c flow.c host.c items.c memory.c options.c snippets.c spanning.c
  text.c threads.c unit.c
  ${prof_plugin_arch}/snippets.c)
set_target_properties(prof_plugin_common PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(${prof_plugin_arch}/snippets.c PROPERTIES
  OBJECT_DEPENDS "${prof_plugin_arch}/stub.s;${prof_plugin_arch}/forwarder.s"
  COMPILE_DEFINITIONS ARCH_DIRECTORY="${prof_plugin_arch}")
target_include_directories(prof_plugin_common PUBLIC ${PROJECT_SOURCE_DIR}/plugin)
target_link_libraries(prof_plugin_common PUBLIC prof_abi ${CMAKE_DL_LIBS})
