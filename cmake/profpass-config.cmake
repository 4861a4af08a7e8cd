# find_package(profpass) provides
#
#   profpass_profile(TARGET... [PROBES calls|all|none|GLOB...] [EXCLUDE GLOB...])
#
# which builds the targets as profcc would, with the project's own compilers, and the imported
# programs profpass::prof and profpass::profcc.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE
      "profpass_profile needs CMake 3.21; with an older one, set CC=profcc and CXX=profc++")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(_profpass_import)
  # The real path, since /lib may be a link to /usr/lib.
  file(REAL_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" here)
  get_filename_component(prefix "${here}/../../.." ABSOLUTE)
  set_property(GLOBAL PROPERTY PROFPASS_PREFIX "${prefix}")
  foreach(program prof profcc)
    if(NOT TARGET profpass::${program})
      add_executable(profpass::${program} IMPORTED)
      set_property(TARGET profpass::${program} PROPERTY IMPORTED_LOCATION "${prefix}/bin/${program}")
    endif()
  endforeach()
endfunction()
_profpass_import()

# As a launcher, profcc sees the whole command, so it knows the link mode and the debugging options.
function(_profpass_launch target options)
  get_property(prefix GLOBAL PROPERTY PROFPASS_PREFIX)
  foreach(tool C_COMPILER CXX_COMPILER Fortran_COMPILER C_LINKER CXX_LINKER)
    set(driver profcc)
    if(tool MATCHES "^CXX")
      set(driver profc++)
    endif()
    get_property(launcher TARGET ${target} PROPERTY ${tool}_LAUNCHER)
    set_property(TARGET ${target} PROPERTY ${tool}_LAUNCHER
                 "${prefix}/bin/${driver}" --prof-launch ${options} ${launcher} --)
  endforeach()
  # Makefiles notice a changed definition, but not a changed launcher.
  string(MD5 digest "${options}")
  target_compile_definitions(${target} PRIVATE __PROFPASS_OPTIONS__=${digest})
  # For editors and checkers, which are not shown the launcher.
  target_include_directories(${target} SYSTEM AFTER PRIVATE "${prefix}/include")
endfunction()

function(profpass_profile)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" "PROBES;EXCLUDE")
  if(NOT given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: profpass_profile(TARGET... [PROBES GLOB...] [EXCLUDE GLOB...])")
  endif()
  set(options "")
  foreach(keyword PROBES EXCLUDE)
    if(DEFINED given_${keyword})
      string(TOLOWER ${keyword} name)
      list(JOIN given_${keyword} "," globs)
      list(APPEND options "--prof-${name}=${globs}")
    endif()
  endforeach()
  foreach(target IN LISTS given_UNPARSED_ARGUMENTS)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "profpass_profile: there is no target named ${target}")
    endif()
    _profpass_launch(${target} "${options}")
  endforeach()
endfunction()

cmake_policy(POP)
