set(PROFPASS_CLANG_VERSIONS "14;15;16;17;18;19;20;21;22" CACHE STRING
    "The versions of Clang to build the plugin for, where their headers are installed")
set(PROFPASS_GCC_VERSIONS "11;12;13;14;15" CACHE STRING
    "The versions of GCC to build the plugin for, where their headers are installed")

# All that depends on the processor: see common/snippets.h, and target.h of each plugin.
set(prof_plugin_arch ${CMAKE_CURRENT_SOURCE_DIR}/arch/${CMAKE_SYSTEM_PROCESSOR})

add_custom_target(prof_plugins ALL
  COMMAND sh ${PROJECT_SOURCE_DIR}/cmake/require-plugin.sh ${PROFPASS_STAGE}/lib/profpass VERBATIM)

# profpass_add_plugin(TARGET COMPILER HEADERS SOURCE...): the build for one compiler, such as gcc-14.
#
# A compiler's headers change from release to release, so a build that fails is left out and the
# others go on, unless warnings are errors.
function(profpass_add_plugin target compiler headers)
  message(STATUS "Plugin for ${compiler}: will be built")
  add_library(${target} MODULE ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE prof_plugin_common)
  # Nearly all the time goes to parsing the compiler's headers, so they are parsed once.
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${compiler} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  profpass_ship(${target} lib/profpass OPTIONAL)
  add_dependencies(prof_plugins ${target})
  if(NOT PROFPASS_WERROR)
    set(launcher "sh \"${PROJECT_SOURCE_DIR}/cmake/optional-step.sh\" ${compiler}")
    set_target_properties(${target} PROPERTIES
      RULE_LAUNCH_COMPILE "${launcher}" RULE_LAUNCH_LINK "${launcher}")
  endif()
endfunction()

profpass_add_subdirectories(common loader clang gcc driver)
