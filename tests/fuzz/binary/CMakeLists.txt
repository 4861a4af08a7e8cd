set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
file(MAKE_DIRECTORY ${seeds})
add_custom_command(OUTPUT ${seeds}/full ${seeds}/stripped
  COMMAND ${PROFPASS_FUZZ_COMPILER} -O2 -g -shared -nostdlib -Wl,-z,noseparate-code,-z,norelro
          ${CMAKE_CURRENT_SOURCE_DIR}/seed.c -o ${seeds}/full
  COMMAND ${CMAKE_STRIP} ${seeds}/full -o ${seeds}/stripped
  DEPENDS seed.c VERBATIM)
add_custom_target(binary_seeds DEPENDS ${seeds}/full ${seeds}/stripped)

profpass_fuzz_target(binary READER SOURCES binary.c RUNS 3000 CORPUS ${seeds})
add_dependencies(fuzzer_binary binary_seeds)
