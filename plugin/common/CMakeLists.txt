add_library(prof_plugin_common STATIC
  flow.c host.c memory.c options.c spanning.c stub.c text.c unit.c)
set_target_properties(prof_plugin_common PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(stub.c PROPERTIES
  OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/stub.s
  COMPILE_DEFINITIONS STUB_FILE="${CMAKE_CURRENT_SOURCE_DIR}/stub.s")
target_include_directories(prof_plugin_common PUBLIC ${PROJECT_SOURCE_DIR}/plugin)
target_link_libraries(prof_plugin_common PUBLIC prof_abi ${CMAKE_DL_LIBS})
