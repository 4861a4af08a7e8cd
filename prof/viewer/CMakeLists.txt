pkg_check_modules(viewer_packages REQUIRED libmicrohttpd)

set(page ${CMAKE_CURRENT_BINARY_DIR}/page.inc)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT ${page}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=${page}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Assemble.cmake
  DEPENDS Assemble.cmake ${page_sources}
  VERBATIM)

add_library(prof_viewer STATIC
  data.c function_data.c heap_data.c http.c loads.c lock_data.c opening.c page.c server.c
  source_data.c timeline.c tree_data.c ${page})
target_include_directories(prof_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(prof_viewer SYSTEM PRIVATE ${viewer_packages_INCLUDE_DIRS})
target_link_libraries(prof_viewer PRIVATE prof_reader ${CMAKE_DL_LIBS})
