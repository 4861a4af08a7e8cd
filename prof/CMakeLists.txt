# The reader. Includes run one way: command, output, analysis, model, base; read and symbols fill
# the model.

pkg_check_modules(reader_packages REQUIRED IMPORTED_TARGET GLOBAL libdw libelf yajl zlib)
find_library(PROFPASS_IBERTY iberty REQUIRED)

# Sums of untrusted amounts may wrap, which must not be undefined.
add_library(prof_reader_settings INTERFACE)
target_compile_options(prof_reader_settings INTERFACE -fwrapv)
target_include_directories(prof_reader_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(prof_reader_settings INTERFACE
  prof_abi PkgConfig::reader_packages ${PROFPASS_IBERTY} m)

# All but the command line, for prof and for tests.
file(GLOB sources CONFIGURE_DEPENDS base/*.c model/*.c symbols/*.c read/*.c analysis/*.c output/*.c)
add_library(prof_reader STATIC ${sources})
target_link_libraries(prof_reader PUBLIC prof_reader_settings)

file(GLOB sources CONFIGURE_DEPENDS command/*.c)
add_executable(prof main.c ${sources})
target_link_libraries(prof PRIVATE prof_reader)
profpass_ship(prof bin)

# profpass_extend_prof(SOURCES file... [LIBRARIES target...]): for a subdirectory that adds options
# or formats through command/extension.h. The sources that do so go into prof itself, since nothing
# would pull them out of a library.
function(profpass_extend_prof)
  cmake_parse_arguments(extension "" "" "SOURCES;LIBRARIES" ${ARGN})
  target_sources(prof PRIVATE ${extension_SOURCES})
  if(extension_LIBRARIES)
    target_link_libraries(prof PRIVATE ${extension_LIBRARIES})
  endif()
endfunction()

profpass_add_subdirectories(*)
