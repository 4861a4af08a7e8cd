pkg_check_modules(check REQUIRED IMPORTED_TARGET check)

add_library(prof_unit_main STATIC unit/main.c)
target_include_directories(prof_unit_main PUBLIC unit)
target_link_libraries(prof_unit_main PUBLIC PkgConfig::check)

# profpass_unit_test(NAME SOURCES file... LIBRARIES target...): one of the sources defines
# add_tests, of unit/suite.h.
function(profpass_unit_test name)
  cmake_parse_arguments(test "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${test_SOURCES})
  target_link_libraries(test_${name} PRIVATE prof_unit_main ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

profpass_add_subdirectories(unit/* fuzz fuzz/* programs/*)
