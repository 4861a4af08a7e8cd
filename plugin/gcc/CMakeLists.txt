# One build for each version of GCC. It serves cc1, cc1plus, f951 and lto1 alike.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${prof_plugin_arch}/gcc.cpp)

# Sets `result` to the directory of that version's plugin headers, or to nothing.
function(profpass_find_gcc_headers version result)
  set(${result} "" PARENT_SCOPE)
  find_program(PROFPASS_GCC_${version} NAMES gcc-${version})
  find_program(PROFPASS_GCC NAMES gcc)
  foreach(compiler IN ITEMS ${PROFPASS_GCC_${version}} ${PROFPASS_GCC})
    execute_process(COMMAND ${compiler} -dumpversion OUTPUT_VARIABLE found ERROR_QUIET)
    execute_process(COMMAND ${compiler} -print-file-name=plugin
      OUTPUT_VARIABLE directory OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(found MATCHES "^${version}[.\n]" AND EXISTS ${directory}/include/gcc-plugin.h)
      set(${result} ${directory}/include PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

foreach(version IN LISTS PROFPASS_GCC_VERSIONS)
  profpass_find_gcc_headers(${version} headers)
  if(NOT headers)
    message(STATUS "profpass: skipping GCC ${version}: no plugin headers "
                   "(on Debian: gcc-${version}-plugin-dev)")
    continue()
  endif()
  message(STATUS "profpass: building the plugin for GCC ${version}")

  set(target prof_plugin_gcc_${version})
  add_library(${target} MODULE ${sources})
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE prof_plugin_common)
  # GCC itself has neither type information nor exceptions. Reading its headers takes most of the
  # time to build, hence one translation unit.
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions $<$<NOT:$<CONFIG:Debug>>:-O1 -g0>)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME gcc-${version} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  profpass_ship(${target} lib/profpass)
endforeach()
