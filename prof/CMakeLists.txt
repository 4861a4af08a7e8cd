# The reader. Includes run one way: command, output, analysis, model, base; read and symbols fill
# the model.

pkg_check_modules(reader_packages REQUIRED IMPORTED_TARGET GLOBAL libdw libelf jansson zlib)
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

profpass_add_subdirectories(*)

file(GLOB sources CONFIGURE_DEPENDS command/*.c annotate/*.c compare/*.c live/*.c)
add_executable(prof main.c ${sources})
target_link_libraries(prof PRIVATE
  prof_export prof_import prof_lsp prof_merged prof_trace prof_viewer)
profpass_ship(prof bin)
