# Fuzz targets, and the reader under AddressSanitizer and UBSan. libFuzzer needs Clang, whatever
# compiles the rest, so these are built by custom commands.

find_program(PROFPASS_FUZZ_COMPILER clang REQUIRED)
set(PROFPASS_FUZZ_RUNS 20000 CACHE STRING "Inputs that each fuzz target tries under ctest")

# profpass_sanitized_objects(VARIABLE NAME SOURCES file... [INCLUDES directory...] [FLAGS flag...]):
# compiles for fuzzing, and sets the variable to the objects. The name keeps sets of objects apart.
function(profpass_sanitized_objects variable name)
  cmake_parse_arguments(set "" "" "SOURCES;INCLUDES;FLAGS" ${ARGN})
  list(APPEND set_INCLUDES ${PROJECT_BINARY_DIR}/contract)
  list(TRANSFORM set_INCLUDES PREPEND -I)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${name}.objects)
  file(MAKE_DIRECTORY ${directory})
  set(objects)
  foreach(source IN LISTS set_SOURCES)
    get_filename_component(source ${source} ABSOLUTE)
    file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${relative} stem)
    set(object ${directory}/${stem}.o)
    add_custom_command(OUTPUT ${object}
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${PROFPASS_FUZZ_COMPILER} -std=c11 -O1 -gline-tables-only
              -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE
              -DPROFPASS_VERSION="${PROJECT_VERSION}" ${set_INCLUDES} ${set_FLAGS}
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} DEPFILE ${object}.d COMMENT "Sanitizing ${relative}" VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${variable} ${objects} PARENT_SCOPE)
endfunction()

# profpass_sanitized_program(TARGET OUTPUT [READER] SOURCES file... [INCLUDES directory...]
#                            [FLAGS flag...] [LINK flag...]): READER adds all of prof_reader.
function(profpass_sanitized_program target output)
  cmake_parse_arguments(program "READER" "" "SOURCES;INCLUDES;FLAGS;LINK" ${ARGN})
  set(archive)
  if(program_READER)
    set(archive ${PROJECT_BINARY_DIR}/sanitized/libreader.a)
    list(APPEND program_INCLUDES ${PROJECT_SOURCE_DIR}/prof)
    list(APPEND program_FLAGS -fwrapv)
    list(APPEND program_LINK ${reader_packages_LDFLAGS} ${PROFPASS_IBERTY} -lm)
  endif()
  profpass_sanitized_objects(objects ${target} SOURCES ${program_SOURCES}
    INCLUDES ${CMAKE_CURRENT_SOURCE_DIR} ${program_INCLUDES} FLAGS ${program_FLAGS})
  add_custom_command(OUTPUT ${output}
    COMMAND ${PROFPASS_FUZZ_COMPILER} -fsanitize=address,undefined ${objects} ${archive}
            ${program_LINK} -o ${output}
    DEPENDS ${objects} ${archive} VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${output})
  if(program_READER)
    add_dependencies(${target} sanitized_reader)
  endif()
endfunction()

# profpass_fuzz_target(NAME [CORPUS directory...] [DICTIONARY file] [RUNS count] ...): builds the
# program fuzz_NAME, from the further arguments of profpass_sanitized_program, and adds a short
# seeded run as a test. The corpus is only read; findings go to the build directory. See ./run.
function(profpass_fuzz_target name)
  cmake_parse_arguments(fuzz "READER" "DICTIONARY;RUNS" "CORPUS;SOURCES;INCLUDES;FLAGS;LINK" ${ARGN})
  set(program ${CMAKE_CURRENT_BINARY_DIR}/fuzz_${name})
  set(reader)
  if(fuzz_READER)
    set(reader READER)
  endif()
  profpass_sanitized_program(fuzzer_${name} ${program} ${reader} SOURCES ${fuzz_SOURCES}
    INCLUDES ${fuzz_INCLUDES} FLAGS ${fuzz_FLAGS} LINK -fsanitize=fuzzer ${fuzz_LINK})
  if(NOT fuzz_RUNS)
    set(fuzz_RUNS ${PROFPASS_FUZZ_RUNS})
  endif()
  set(found ${CMAKE_CURRENT_BINARY_DIR}/${name}.corpus)
  set(inputs)
  foreach(directory IN LISTS fuzz_CORPUS)
    get_filename_component(directory ${directory} ABSOLUTE)
    list(APPEND inputs ${directory})
  endforeach()
  if(fuzz_DICTIONARY)
    get_filename_component(dictionary ${fuzz_DICTIONARY} ABSOLUTE)
    list(PREPEND inputs -dict=${dictionary})
  endif()
  add_test(NAME fuzz_${name}
    COMMAND sh ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run ${program} ${fuzz_RUNS} ${found} ${inputs})
endfunction()

get_target_property(sources prof_reader SOURCES)
profpass_sanitized_objects(objects reader SOURCES ${sources}
  INCLUDES ${PROJECT_SOURCE_DIR}/prof FLAGS -fwrapv)
set(archive ${PROJECT_BINARY_DIR}/sanitized/libreader.a)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/sanitized/bin)
add_custom_command(OUTPUT ${archive}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
  COMMAND ${CMAKE_AR} qcs ${archive} ${objects}
  DEPENDS ${objects} VERBATIM)
add_custom_target(sanitized_reader DEPENDS ${archive})

# The program tests of the reader run this prof.
file(GLOB others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/prof/*.c ${PROJECT_SOURCE_DIR}/prof/*/*.c)
list(REMOVE_ITEM others ${sources})
set(generated ${PROJECT_BINARY_DIR}/prof)
profpass_sanitized_program(sanitized_prof ${PROJECT_BINARY_DIR}/sanitized/bin/prof READER
  SOURCES ${others} ${generated}/export/pprof.pb-c.c INCLUDES ${generated}/export ${generated}/viewer
  LINK ${protobuf_c_LDFLAGS})
add_dependencies(sanitized_prof prof)
