# What every target shares.

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "profpass supports Linux on x86-64 only")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(PROFPASS_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${PROFPASS_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE PROFPASS_VERSION="${PROJECT_VERSION}")

find_package(PkgConfig REQUIRED)

# The only headers that plugin, runtime and reader share, included as "abi/NAME.h" and
# "format/NAME.h". The links keep the rest of runtime/ out of reach.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/contract)
foreach(shared abi format)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/${shared} ${PROJECT_BINARY_DIR}/contract/${shared}
    SYMBOLIC)
endforeach()
add_library(prof_abi INTERFACE)
target_include_directories(prof_abi INTERFACE ${PROJECT_BINARY_DIR}/contract)

# The build lays the product out as it is installed, so that it finds its own parts in both places.
set(PROFPASS_STAGE ${PROJECT_BINARY_DIR}/stage)

set(PROFPASS_DRIVERS profcc profc++ profgcc profg++ profclang profclang++)

# profpass_ship(TARGET DIRECTORY [OPTIONAL]): builds a target into the stage, and installs it.
function(profpass_ship target directory)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROFPASS_STAGE}/${directory}
    LIBRARY_OUTPUT_DIRECTORY ${PROFPASS_STAGE}/${directory}
    ARCHIVE_OUTPUT_DIRECTORY ${PROFPASS_STAGE}/${directory})
  install(TARGETS ${target} DESTINATION ${directory} ${ARGN})
endfunction()

# profpass_ship_files(DIRECTORY FILE...): the same for files that need no building.
function(profpass_ship_files directory)
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${PROFPASS_STAGE}/${directory}/${name} COPYONLY)
  endforeach()
  install(FILES ${ARGN} DESTINATION ${directory})
endfunction()

# profpass_add_subdirectories(GLOB...): adds each matching directory that has a CMakeLists.txt.
function(profpass_add_subdirectories)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS ${pattern}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      get_filename_component(directory ${list} DIRECTORY)
      add_subdirectory(${directory})
    endforeach()
  endforeach()
endfunction()
