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
    message(STATUS "Plugin for gcc-${version}: skipped, as it or its plugin headers are missing "
                   "(on Debian: gcc-${version}-plugin-dev)")
    continue()
  endif()

  set(target prof_plugin_gcc_${version})
  profpass_add_plugin(${target} gcc-${version} ${headers} ${sources})
  # GCC itself has neither type information nor exceptions.
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions $<$<NOT:$<CONFIG:Debug>>:-O1 -g0>)
endforeach()
